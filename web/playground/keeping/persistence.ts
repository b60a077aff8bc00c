// Whether the browser may delete the shelf by itself.

/** Safari's engine, which other browsers on an iPhone use too. */
const IS_WEBKIT = /AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent);
const CURE = "To be safe, download it from Share.";
const AFTER_A_WEEK = `This browser may delete your work once you have not used this site for seven days. ${CURE}`;
const WHEN_FULL = `This browser may delete your work if the device runs short of space. ${CURE}`;

/** Gives a warning if it is refused by a browser that deletes work as a matter of course. */
export async function requestPersistence(): Promise<string | null> {
  // Plain HTTP has no `storage`.
  const isGranted = await navigator.storage?.persist?.().catch(() => false);
  return !isGranted && IS_WEBKIT ? AFTER_A_WEEK : null;
}

export async function storageRisk(): Promise<string> {
  const isPersistent = await navigator.storage?.persisted?.().catch(() => false);
  if (isPersistent) return "This browser keeps your work until you clear its data.";
  return IS_WEBKIT ? AFTER_A_WEEK : WHEN_FULL;
}
