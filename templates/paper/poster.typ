// One page for the wall, with the room's QR code.
#import "common.typ": *
#show: base

#headed("", numbered: false, align(center + horizon, stack(
  spacing: 7mm,
  text(size: 28pt, weight: "bold", fill: ink, data.heading),
  qr(data.code, 135mm),
  text(size: 14pt, data.advice),
  text(fill: muted, fit(data.address, 180mm, 12mm, 11pt)),
)))
