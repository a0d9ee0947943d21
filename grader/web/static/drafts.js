// Text that is typed and not yet saved, kept in the browser. Each tab has its own, so none replaces another's.

const { workspace, unit } = document.querySelector("[data-workspace]").dataset;
const tab = `${Date.now()}-${Math.random()}`;

const prefix = (name) => `${JSON.stringify([workspace, unit, name])} `;

// A browser may refuse storage, or have none left. The page still saves to the file.
function ifPossible(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export function keepDraft(name, draft) {
  const key = prefix(name) + tab;
  ifPossible(() => (draft ? localStorage.setItem(key, JSON.stringify(draft)) : localStorage.removeItem(key)));
}

// The newest that another tab, or this one before a reload, has left.
export function takeDraft(name) {
  return ifPossible(() => {
    const key = Object.keys(localStorage).filter((item) => item.startsWith(prefix(name))).sort().at(-1);
    const draft = JSON.parse(localStorage.getItem(key));
    localStorage.removeItem(key);
    return draft;
  });
}
