/** MiniSearch's serialised index, as far as documents figure in it. They go by short numbers. */
export interface MiniSearchIndex {
  documentCount: number;
  documentIds: Record<string, string>;
  fieldLength: Record<string, number[]>;
  averageFieldLength: number[];
  storedFields: Record<string, unknown>;
  /** For each term and field, how often it stands in each document. */
  index: [term: string, fields: Record<string, Record<string, number>>][];
}

/** Leaves no word of those documents. Undefined if the index holds none of them. */
export function withoutDocuments(
  search: MiniSearchIndex,
  isDropped: (id: string) => boolean,
): MiniSearchIndex | undefined {
  const dropped = new Set(
    Object.entries(search.documentIds).flatMap(([key, id]) => (isDropped(id) ? key : [])),
  );
  if (dropped.size === 0) return undefined;
  const kept = <Value>(byDocument: Record<string, Value>) =>
    Object.fromEntries(Object.entries(byDocument).filter(([key]) => !dropped.has(key)));
  const fieldLength = kept(search.fieldLength);
  const lengths = Object.values(fieldLength);
  return {
    ...search,
    documentCount: search.documentCount - dropped.size,
    documentIds: kept(search.documentIds),
    fieldLength,
    averageFieldLength: search.averageFieldLength.map(
      (_, field) => lengths.reduce((sum, fields) => sum + (fields[field] ?? 0), 0) / (lengths.length || 1),
    ),
    storedFields: kept(search.storedFields),
    index: search.index.flatMap(([term, fields]): MiniSearchIndex['index'] => {
      const left = Object.entries(fields)
        .map(([field, counts]) => [field, kept(counts)] as const)
        .filter(([, counts]) => Object.keys(counts).length > 0);
      return left.length > 0 ? [[term, Object.fromEntries(left)]] : [];
    }),
  };
}
