// A guest gets the same page as the host, but with only the duel that they were invited to.

export const isGuest = document.body.classList.contains("guest");
