// Makes the site work offline. A browser allows that only over HTTPS or on localhost, and where storage is allowed.
// The program runs just as well without it, so a refusal is not reported.
try {
  await navigator.serviceWorker.register("service-worker.js");
} catch {}
