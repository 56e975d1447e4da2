import { refresh } from "./saving.js";

// A failed look is simply made again.
setInterval(() => document.querySelector("[data-scoring]") && refresh().catch(() => {}), 3000);
