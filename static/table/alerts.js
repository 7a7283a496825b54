// The bell: it turns the chime on and off, and asks leave to notify.
import { toast } from "../site/toast.js";

const switchButton = document.getElementById("alerts");
const showSetting = () => (switchButton.ariaPressed = localStorage.getItem("chime") !== "off");
switchButton.addEventListener("click", () => {
  const asks = window.isSecureContext && window.Notification?.permission === "default";
  const on = asks || localStorage.getItem("chime") === "off";
  localStorage.setItem("chime", on ? "on" : "off");
  if (asks) Notification.requestPermission();
  toast(on ? "You will be alerted when the table waits for you." : "The chime is off.");
  showSetting();
});
showSetting();
