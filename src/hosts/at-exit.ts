const pending = new Set<(exitCode: number) => void>();

function runPending(exitCode: number): void {
  for (const action of pending) action(exitCode);
}

/** Runs an action when the process ends, for hosts with no hook for a failed build. Gives the way to call it off. */
export function atExit(action: (exitCode: number) => void): () => void {
  if (pending.size === 0) process.on('exit', runPending);
  pending.add(action);
  return () => {
    pending.delete(action);
    if (pending.size === 0) process.off('exit', runPending);
  };
}
