// The service worker, served as /sw.js. It shows alerts, and leaves every request to the network.

addEventListener("install", () => skipWaiting());

// Every push must show something: Safari ends a subscription whose pushes do not.
addEventListener("push", (event) => {
  const { title, body, url, badge } = event.data.json();
  const shown = registration.showNotification(title, {
    body,
    tag: new URL(url).pathname, // one for each room, and where a tap leads
    renotify: true,
    icon: "/static/any/img/icon-192.png",
    badge: "/static/any/img/icon-status.png",
  });
  event.waitUntil(Promise.allSettled([shown, navigator.setAppBadge?.(badge)]));
});

async function bringUp(path) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => new URL(url).pathname === path);
  return tab ? tab.focus() : clients.openWindow(path);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringUp(event.notification.tag));
});

async function renew({ newSubscription, oldSubscription }) {
  const renewed = newSubscription ?? (await registration.pushManager.subscribe(oldSubscription.options));
  const { endpoint, keys } = renewed.toJSON();
  await fetch("/alerts/on", { method: "POST", body: new URLSearchParams({ endpoint, ...keys }) });
}

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event)));
