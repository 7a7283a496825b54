// Saves an archive as soon as the export that this page was watching has finished.
document.addEventListener(
  "archive-ready",
  ({ detail }) => Object.assign(document.createElement("a"), { href: detail.url, download: "" }).click(),
  { once: true },
);
