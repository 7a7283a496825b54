// The list of scenes: sending a file with its progress shown, and following its preparation.
import { toast } from "../site/toast.js";

const POLL = 700;
const shelf = () => document.getElementById("shelf");
const refresh = () => shelf().dispatchEvent(new Event("shelf:changed"));

document.addEventListener("command:done", refresh);
setInterval(() => "busy" in shelf().dataset && document.body.dataset.live === "true" && refresh(), POLL);

// Only XMLHttpRequest reports how much has been sent.
document.addEventListener("submit", (event) => {
  const form = event.target.closest("#map-upload");
  if (!form) return;
  event.preventDefault();
  const [bar, button] = [form.querySelector("progress"), form.querySelector("button")];
  const sending = (on) => ([bar.hidden, button.disabled] = [!on, on]);
  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / total);
  request.onloadend = () => {
    sending(false);
    if (request.status === 204) {
      form.closest("dialog")?.close();
      refresh();
    } else if (request.status === 400) {
      htmx.swap({ text: request.responseText, target: "#dialog", swap: "innerHTML", sourceElement: form });
    } else {
      const explained = request.getResponseHeader("Content-Type")?.startsWith("text/plain");
      toast(explained ? request.responseText : "The file did not arrive. It may be too large, or you may be offline.", "danger");
    }
  };
  request.open("POST", form.action);
  request.send(new FormData(form));
  sending(true);
});
