// The part of Docusaurus's plugin API that we use.
export interface LocaleConfig {
  htmlLang: string;
  /** These two since Docusaurus 3.9. */
  url?: string;
  baseUrl?: string;
}

/** Of the locale that is being built. */
export interface LoadContext {
  siteDir: string;
  outDir: string;
  siteConfig: {
    url: string;
    baseUrl: string;
    trailingSlash?: boolean;
    staticDirectories: string[];
    plugins: unknown[];
  };
  i18n: { currentLocale: string; defaultLocale: string; localeConfigs: Record<string, LocaleConfig> };
}

export interface Route {
  path: string;
  routes?: Route[];
  metadata?: { sourceFilePath?: string };
}

export interface BuildProps {
  routes: Route[];
  plugins: { name: string; options: { filename?: string } }[];
}

/** What each plugin has loaded, by its name and its id. */
export type AllContent = Record<string, Record<string, unknown>>;
