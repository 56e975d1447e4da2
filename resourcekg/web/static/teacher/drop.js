// A folder or zip on the home page becomes a course. Its files page does the uploading.

import { whenChosen } from "./choosing.js";
import { act, confirm, dismiss, tell } from "./saving.js";
import { post, request } from "./server.js";
import { keep, uploadsOf } from "./unsent.js";

const words = document.getElementById("drop").dataset;

whenChosen((chosen) => {
  const tops = new Set(chosen.map(({ path }) => path.split("/")[0]));
  if (!tops.size) return tell(words.empty, "failed");
  const [top] = tops;
  const isFolder = chosen[0].path.includes("/");
  if (tops.size > 1 || !(isFolder || /\.zip$/i.test(top))) return tell(words.loose, "failed");
  const name = top.replace(/\.zip$/i, "").replace(/ \(\d+\)$/, "").trim();
  let isDeclined = false;
  act(async () => {
    const find = async () => (await request("/api/courses")).find((each) => each.course === name);
    let course = await find();
    isDeclined = course && !(await confirm(words.exists.replace("#", () => name)));
    if (isDeclined) return null;
    if (!course) {
      await post("/api/courses", { name });
      course = await find();
    }
    const isKept = await keep(uploadsOf({ id: course.id, name }, chosen));
    return { message: isKept ? "" : words.unkept, go_to: `/courses/${course.id}/files` };
  }).then(() => isDeclined && dismiss());
});
