import { formatDiagnostic } from '../diagnostics/diagnostic.js';
import { count } from '../diagnostics/wording.js';
import type { Result } from '../pipeline.js';

export interface Logger {
  info(message: string): void;
  warn(message: string): void;
}

/** For a host that doesn't say which plugin speaks. */
export const named = (logger: Logger): Logger => ({
  info: (message) => logger.info(`[crawlmark] ${message}`),
  warn: (message) => logger.warn(`[crawlmark] ${message}`),
});

const MOST_REMARKS = 40;

/** Warnings go last, where they are seen. */
export function report(
  { summary, diagnostics }: Pick<Result, 'summary' | 'diagnostics'>,
  logger: Logger,
): void {
  logger.info(summary);
  const isUrgent = ({ code }: { code: string }) => code === 'site-blocked';
  const others = diagnostics.filter((diagnostic) => !isUrgent(diagnostic));
  for (const diagnostic of others.slice(0, MOST_REMARKS)) {
    logger[diagnostic.severity === 'notice' ? 'info' : 'warn'](formatDiagnostic(diagnostic));
  }
  if (others.length > MOST_REMARKS) {
    logger.warn(`… and ${count(others.length - MOST_REMARKS, 'more warning')}. strict: true lists them all.`);
  }
  for (const diagnostic of diagnostics.filter(isUrgent)) logger.warn(formatDiagnostic(diagnostic));
}
