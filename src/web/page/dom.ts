// The elements of index.html. Text from a level, a link or a server only ever goes into
// textContent or a field's value, so it is never read as markup.

export function element<Type extends HTMLElement = HTMLElement>(id: string): Type {
    const found = document.getElementById(id);
    if (!found) throw new Error(`The page has no #${id}.`);
    return found as Type;
}

export function field(id: string): HTMLInputElement {
    return element<HTMLInputElement>(id);
}

export function closeDialogs(): void {
    document.querySelectorAll<HTMLDialogElement>("dialog[open]").forEach((each) => each.close());
}

export function showDialog(id: string): void {
    closeDialogs();
    element<HTMLDialogElement>(id).showModal();
}

export function showMessage(title: string, text: string): void {
    element("message-title").textContent = title;
    element("message-text").textContent = text;
    showDialog("message");
}

export function showLink(title: string, url: string): void {
    element("link-title").textContent = title;
    element("link-status").textContent = "";
    field("link-text").value = url;
    showDialog("link");
    field("link-text").select();
}

export async function copyLink(): Promise<void> {
    let status = "Copied.";
    try {
        await navigator.clipboard.writeText(field("link-text").value);
    } catch {
        field("link-text").select();
        status = "This browser does not let the page copy it. It is selected for you to copy.";
    }
    element("link-status").textContent = status;
}
