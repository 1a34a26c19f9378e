/**
 * English function words. Negations are absent on purpose: "not" and "never" are what a change may consist of.
 * @internal
 */
export const ENGLISH_STOPWORDS: readonly string[] = `
  about above across after again against all along already also although among and another any are around
  because been before being below between both but can could did does doing down during each either else etc
  few for from further had has have having he'd he'll he's hence her here here's hers herself him himself his
  how however i'd i'll i'm i've into it'll it's its itself just let's may might more most much must myself
  off once onto other others our ours ourselves out over own per same shall she she'd she'll she's should since
  some such than that that's the their theirs them themselves then there there's therefore these they they'd
  they'll they're they've this those though through thus too toward towards under until upon very via was we'd
  we'll we're we've were what what's when where whereas whether which while who who's whom whose why will with
  within would yet you you'd you'll you're you've your yours yourself yourselves
`
  .trim()
  .split(/\s+/);
