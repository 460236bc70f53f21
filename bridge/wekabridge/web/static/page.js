// The page works without scripts. With them it is never reloaded, so a reply leaves the rest of
// the form alone, and Back needs no case to be sent again.

const form = document.querySelector("form");
const table = document.getElementById("table");
const CASE_PARTS = ["case", "outcome"];
const NO_REPLY = "The server gave no answer. Check that it is running, and try again.";
const NO_UPLOAD = "The upload failed. Check that the server is running, and choose the file again.";

// A browser saves its history to disk, so that gets only a key. The cases stay in this tab's memory.
const blank = document.cloneNode(true);
const pagesByKey = new Map();
let hasUploaded = false;

function show(page, parts) {
  let news = null;
  for (const id of parts) {
    const part = document.importNode(page.getElementById(id), true);
    // A browser heeds autofocus only as a page loads.
    news ??= part.querySelector("[autofocus]");
    news?.removeAttribute("autofocus");
    document.getElementById(id).replaceWith(part);
  }
  news?.focus({ preventScroll: true });
  (news?.closest(".field") ?? news)?.scrollIntoView({ block: "nearest" });
}

function showFailure(part, text) {
  const page = blank.cloneNode(true);
  const message = Object.assign(page.createElement("p"), { className: "problem", tabIndex: -1 });
  Object.assign(message, { textContent: text, role: "alert", autofocus: true });
  page.querySelector(`#${part} p`)?.remove();
  page.getElementById(part).append(message);
  show(page, [part]);
}

async function pageOf(reply) {
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (!page.getElementById("case")) throw new Error(reply.statusText);
  return page;
}

async function predictCase(fields) {
  fields.delete("table");
  const reply = await fetch(form.action, { method: "POST", body: new URLSearchParams(fields) });
  const page = await pageOf(reply);
  if (page.forms[0].elements.model.value !== form.elements.model.value) {
    // Another model has other fields and headings, and earlier cases are not its own.
    return form.submit();
  }
  if (reply.ok) history.pushState(Math.random(), "");
  pagesByKey.set(history.state, page);
  show(page, CASE_PARTS);
}

async function predictTable(fields, address) {
  hasUploaded = true;
  const reply = await fetch(address, { method: "POST", body: fields });
  const name = reply.headers.get("Content-Disposition")?.split("filename=")[1];
  if (name) {
    const href = URL.createObjectURL(await reply.blob());
    show(blank, ["table-note"]);
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } else {
    show(await pageOf(reply), ["table-note", "sheets"]);
    document.querySelector("#table-result a")?.click();
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.classList.contains("busy")) return;
  const button = event.submitter;
  const fields = new FormData(form);
  if (button?.name) fields.set(button.name, button.value);
  const isUpload = button?.name === "format";
  form.classList.add("busy");
  try {
    await (isUpload ? predictTable(fields, button.formAction) : predictCase(fields));
  } catch {
    // A browser also refuses to send a file that has been saved again since it was chosen.
    if (isUpload) showFailure("table-note", NO_UPLOAD);
    else showFailure("outcome", NO_REPLY);
  }
  form.classList.remove("busy");
});

addEventListener("popstate", () => show(pagesByKey.get(history.state) ?? blank, CASE_PARTS));

table.addEventListener("change", () => {
  const isTooLarge = table.files[0]?.size > Number(table.dataset.limit);
  table.setCustomValidity(isTooLarge ? table.dataset.tooLarge : "");
  table.reportValidity();
  // What was said of the last file need not hold for this one.
  show(blank, ["table-note", "sheets"]);
  if (hasUploaded) for (const menu of form.querySelectorAll(".menus select")) menu.selectedIndex = 0;
  hasUploaded = false;
});

// A prediction must not seem to belong to values that were edited after it.
form.addEventListener("input", (event) => {
  if (event.target.closest("#case")) document.querySelector(".stale")?.removeAttribute("hidden");
});
