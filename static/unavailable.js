// Shows the page that was asked for as soon as it can be served.

const CHECK_EVERY_MS = 5000;

async function check() {
  const reply = await fetch(location.href, { method: "HEAD", redirect: "manual" }).catch(() => null);
  if (reply && reply.status < 500) location.reload();
  else setTimeout(check, CHECK_EVERY_MS);
}

setTimeout(check, CHECK_EVERY_MS);
