import { spellAsFlag, spelledReport } from '@floor/pipeline';
import { renderHtmlBody } from '@floor/report';
import { certificateReport } from '@floor/report/certify';
import type { Entry } from '@floor/status';
import { parseHTML } from 'linkedom';
import type { Page } from './page.js';
import { Provenance } from './provenance.js';

export async function certificatePage(entry: Entry): Promise<Page> {
  const { id, set, protocol, certificate } = entry;
  const { document } = parseHTML('<!doctype html><html></html>');
  const spelled = spelledReport(certificateReport(certificate), spellAsFlag);
  const report = await renderHtmlBody(spelled, { document });
  const body = (
    <div class="wrap narrow certificate">
      <p class="crumbs">
        <a href={`../status.html#${protocol}`}>Status table</a> / {set.name} / {protocol}
      </p>
      <div dangerouslySetInnerHTML={{ __html: report }} />
      <section class="check">
        <h2>Check it yourself</h2>
        <Provenance entry={entry} />
        <p class="actions">
          <a class="button primary" href={`${id}.json`} download>
            Download the certificate
          </a>
          <a class="button" href={`../verify.html#status/${id}.json`}>
            Verify it in this browser
          </a>
        </p>
      </section>
    </div>
  );
  const title = `${set.name} under ${protocol}`;
  const description = `${set.name} is ${certificate.status} under protocol ${protocol}.`;
  return { path: `status/${id}.html`, title, description, section: 'status', hasReport: true, body };
}
