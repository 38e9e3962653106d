const HOURS = /([01]\d|2[0-4]):?[0-5]\d\s*-\s*([01]\d|2[0-4]):?[0-5]\d/.source;

/** What the values of these two robots.txt lines look like. */
export const REQUEST_RATE = new RegExp(`^\\d+\\s*/\\s*\\d+[smhd]?(\\s+${HOURS})?$`);
export const VISIT_TIME = new RegExp(`^${HOURS}$`);
