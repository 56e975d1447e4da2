// Uploads that have not arrived, kept in the browser so that any later load of the files page goes on with them.

const KEPT_MS = 7 * 24 * 3600 * 1000;
const opened = new Promise((resolve, reject) => {
  const request = indexedDB.open("unsent");
  request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "id" });
  request.onsuccess = () => resolve(request.result);
  request.onerror = reject;
}).catch(() => null);
let made = 0;

// Returns { result } of the request that `work` returns, or null if the browser keeps nothing.
async function inStore(work) {
  const database = await opened;
  return new Promise((resolve) => {
    const transaction = database.transaction("files", "readwrite");
    const request = work(transaction.objectStore("files"));
    transaction.oncomplete = () => resolve({ result: request?.result });
    transaction.onabort = () => resolve(null);
  }).catch(() => null);
}

// Another workspace at this address may have another course under the same id, hence the name.
export function uploadsOf(course, chosen, options = {}) {
  const time = Date.now();
  return chosen.map((each) => ({ id: [time, made++], time, course: `${course.id}:${course.name}`, ...each, ...options }));
}

// Returns whether they will outlast this page.
export const keep = async (uploads) => !!(await inStore((store) => uploads.forEach((upload) => store.put(upload))));

export const forget = (uploads) => inStore((store) => uploads.forEach((upload) => store.delete(upload.id)));

export async function unsent(course) {
  const all = (await inStore((store) => store.getAll()))?.result ?? [];
  const isOld = (upload) => upload.time < Date.now() - KEPT_MS;
  await forget(all.filter(isOld));
  return all.filter((upload) => !isOld(upload) && upload.course === `${course.id}:${course.name}`);
}
