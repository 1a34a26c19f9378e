import { countOf, listSome, quote, type Warning } from '@floor/core';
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
      if (host === undefined) {
        if (urls.length > 0) this.unreadable.push(url);
        continue;
      }
      const seen = this.engines.get(engine) ?? { hosts: new Set(), citations: 0 };
      this.engines.set(engine, seen);
      seen.hosts.add(host);
      seen.citations++;
      domains.add(domainOfHost(host));
    }
    return domains;
  }

  warnings(): Warning[] {
    const warnings = [...this.engines]
      .filter(([, { hosts, citations }]) => hosts.size === 1 && citations >= 4)
      .map(([engine, { hosts }]) => ({
        code: 'redirect_host',
        message:
          `Every citation of ${quote(engine)} goes through ${[...hosts].join()}. If that is a redirect host, ` +
          'its domain similarity says nothing: record the final URLs.',
      }));
    if (this.unreadable.length > 0) {
      const some = listSome([...new Set(this.unreadable)].map(quote), 3);
      warnings.push({
        code: 'unreadable_urls',
        message: `Left out ${countOf(this.unreadable.length, 'citation')} with no readable URL: ${some}.`,
      });
    }
    return warnings;
  }
}
