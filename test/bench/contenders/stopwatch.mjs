// Loaded into each contender's process, which ends by printing what it took.
const totals = { spent: 0, inMiddleware: 0 };

export function timed(action, total = 'spent') {
  return function (...args) {
    const start = performance.now();
    const stop = () => {
      totals[total] += performance.now() - start;
    };
    const result = action.apply(this, args);
    if (result instanceof Promise) return result.finally(stop);
    stop();
    return result;
  };
}

process.on('exit', () => {
  const { spent, inMiddleware } = totals;
  const megabytes = process.resourceUsage().maxRSS / 1024;
  console.log(`\nMEASURED ${JSON.stringify({ spent, withMiddleware: spent + inMiddleware, megabytes })}`);
});
