import { countOf, listSome, quote, type Warning, warningsFrom } from '@floor/core';
import type { Observation } from './read/observations.js';
import { domainOfHost, hostOf, urlsInText } from './similarity/urls.js';

/** Finds the domains that answers cite, and notes what makes them doubtful. */
export class Citations {
  private readonly engines = new Map<string, { hosts: Set<string>; citations: number }>();
  private readonly unreadable: string[] = [];

  domainsOf({ engine, urls, text }: Observation): Set<string> {
    const domains = new Set<string>();
    for (const url of urls.length > 0 ? urls : urlsInText(text)) {
      const host = hostOf(url);
      if (host === undefined && urls.length > 0) this.unreadable.push(url);
      if (host === undefined) continue;
      const seen = this.engines.get(engine) ?? { hosts: new Set(), citations: 0 };
      this.engines.set(engine, seen);
      seen.hosts.add(host);
      seen.citations++;
      domains.add(domainOfHost(host));
    }
    return domains;
  }

  warnings(): Warning[] {
    const redirects = [...this.engines].flatMap(([engine, { hosts, citations }]) => {
      const message = `Every citation of ${quote(engine)} goes through ${[...hosts].join()}. If that is a redirect host, its domain similarity says nothing: record the final URLs.`;
      return warningsFrom({ redirect_host: hosts.size === 1 && citations >= 4 && message });
    });
    const some = listSome([...new Set(this.unreadable)].map(quote), 3);
    const message = `Left out ${countOf(this.unreadable.length, 'citation')} with no readable URL: ${some}.`;
    return [...redirects, ...warningsFrom({ unreadable_urls: some && message })];
  }
}
