// Uploads an archive in pieces: that shows progress, and passes any proxy's limit on one request.
const PIECE = 8 * 1024 * 1024;

const form = document.querySelector("#import");
const bar = form.querySelector("progress");
const problem = document.querySelector("#problem");

/** Returns the server's last answer, which has either a `url` or a `problem`. */
async function upload(file) {
  let answer = { transfer: "" };
  let start = 0;
  do {
    Object.assign(bar, { max: file.size, value: start });
    const body = new FormData(form);
    body.set("file", file.slice(start, start + PIECE), "archive.zip");
    body.set("size", file.size);
    body.set("start", start);
    body.set("transfer", answer.transfer);
    answer = await (await fetch(form.action, { method: "POST", body })).json();
    start += PIECE;
  } while (start < file.size && !answer.problem);
  return answer;
}

function show(busy, sentence = "") {
  form.querySelector("button").disabled = busy;
  bar.hidden = !busy;
  problem.hidden = !sentence;
  problem.querySelector("span").textContent = sentence;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  show(true);
  const answer = await upload(form.elements.file.files[0]).catch(() => ({
    problem: "The upload did not get through. Check your connection and try again.",
  }));
  show(false, answer.problem);
  if (answer.url) location.assign(answer.url);
});
