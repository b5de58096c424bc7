// Times are noted by the server's clock, which on a hosted server is not the table's. This shows the phone's.

const clock = new Intl.DateTimeFormat(document.documentElement.lang, { hour: "numeric", minute: "2-digit" });
for (const time of document.querySelectorAll("time")) time.textContent = clock.format(new Date(time.dateTime));
