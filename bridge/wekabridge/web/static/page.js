// Conveniences only: the page works without scripts.

const table = document.getElementById("table");
table.addEventListener("change", () => {
  const isTooLarge = table.files[0]?.size > Number(table.dataset.limit);
  table.setCustomValidity(isTooLarge ? table.dataset.tooLarge : "");
  // A download does not reload the page, so the last file's problem would stay.
  table.removeAttribute("aria-invalid");
  document.querySelector("#table-note .problem")?.remove();
  document.getElementById("table-result")?.remove();
  table.reportValidity();
});

// Predictions that come with notes are a link on the page. Download them like any others.
document.querySelector("#table-result a")?.click();

// A prediction must not seem to belong to values that were edited after it.
document.querySelector(".fields").addEventListener("input", () => {
  document.querySelector("#outcome .stale")?.removeAttribute("hidden");
});
