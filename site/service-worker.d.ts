/** The version's name, and the checksum of each of its files. */
declare const BUILD: { version: string; checksums: Record<string, string> };
