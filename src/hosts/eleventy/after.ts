// Eleventy starts all listeners of `eleventy.after` at once, and has no hook that follows them. So we wrap its emitter.
import { changeIn } from '../../diagnostics/host-changed.js';

export const changed = changeIn('Eleventy');

export interface Events {
  on(name: string, listener: (event: never) => unknown): unknown;
  emit(name: string, ...details: unknown[]): unknown;
  listenerCount(name: string): number;
}

const AFTER = 'eleventy.after';

/** Calls `around` in place of the event, with the way to run the site's own listeners if it has any. */
export function aroundAfter<Event>(
  events: Events | undefined,
  around: (event: Event, theirs?: () => unknown) => Promise<void>,
): void {
  if (typeof events?.emit !== 'function') throw changed('its config has no event emitter');
  const emit = events.emit.bind(events);
  let isInside = false;
  events.on(AFTER, () => {
    if (!isInside) throw changed(`${AFTER} no longer passes through its config's emitter`);
  });
  events.emit = (name, ...details) => {
    if (name !== AFTER) return emit(name, ...details);
    const theirs = () => {
      isInside = true;
      return emit(name, ...details);
    };
    return around(details[0] as Event, events.listenerCount(AFTER) > 1 ? theirs : undefined);
  };
}
