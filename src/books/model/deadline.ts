/** Whether the promise settles by this `performance.now()`. It goes on either way, and its outcome is not looked at. */
export async function settlesBy(promise: Promise<unknown>, deadline: number): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<false>((resolve) => {
    // What has arrived meanwhile is read first, since this process may be the one that was slow.
    timer = setTimeout(() => setImmediate(resolve, false), Math.max(0, deadline - performance.now()));
  });
  try {
    return await Promise.race([Promise.allSettled([promise]).then(() => true), late]);
  } finally {
    clearTimeout(timer);
  }
}
