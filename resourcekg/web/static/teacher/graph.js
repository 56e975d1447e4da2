// Draws the PNG from the same SVG that the page offers.
import { say } from "./actions.js";

const SCALE = 2;
const LONGEST_SIDE = 16000; // Browsers refuse a larger canvas.

async function asPng(address) {
  const image = new Image();
  image.src = address;
  await image.decode();
  const scale = Math.min(SCALE, LONGEST_SIDE / image.height);
  const canvas = document.createElement("canvas");
  canvas.width = image.width * scale;
  canvas.height = image.height * scale;
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

const button = document.querySelector("#png");
button?.addEventListener("click", async () => {
  say("");
  try {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await asPng(document.querySelector("#svg").href));
    link.download = button.dataset.name;
    link.click();
  } catch {
    say(button.dataset.failure);
  }
});
