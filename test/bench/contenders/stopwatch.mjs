// Loaded into each contender's process, which ends by printing what it took.
let spent = 0;

export function timed(action) {
  return function (...args) {
    const start = performance.now();
    const stop = () => {
      spent += performance.now() - start;
    };
    const result = action.apply(this, args);
    if (result instanceof Promise) return result.finally(stop);
    stop();
    return result;
  };
}

process.on('exit', () =>
  console.log(`\nMEASURED ${JSON.stringify({ spent, megabytes: process.resourceUsage().maxRSS / 1024 })}`),
);
