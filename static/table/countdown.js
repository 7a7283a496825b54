// Counts down each [data-since][data-seconds]. The server keeps the real time.
const DRIFT = 2;

setInterval(() => {
  for (const clock of document.querySelectorAll("[data-since]")) {
    const seconds = Number(clock.dataset.seconds);
    const left = Math.round(seconds + Number(clock.dataset.since) - Date.now() / 1000);
    // Where this device's clock is plainly wrong, the server's words are left alone.
    if (left >= -DRIFT && left <= seconds + DRIFT) clock.textContent = `in ${Math.max(0, Math.min(left, seconds))} s`;
  }
}, 500);
