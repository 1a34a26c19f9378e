import type { PublicSet } from './public-set.js';

const APERTURE = {
  origin: 'techno-optimist/honesttools, batteries/',
  licence: 'Apache-2.0',
  credit: '© 2026 Kevin Russell, Aperture',
};
const ENTITIES = { textKey: ['entity'], labelKey: 'label' };
const BY_CATEGORY = { ...ENTITIES, stratumKey: 'category' };

/** The inputs of FLOOR's published certificates. Each has a stratum only where its certificate does. */
export const FLOOR_V1_SETS: readonly PublicSet[] = [
  {
    name: 'aperture/calibration-battery-v1',
    path: 'floor-v1/aperture__calibration-battery-v1.json',
    sha256: '4a0562847c252823f63820e6bad319e63b952128e0f9539833173aa28af809b2',
    ...APERTURE,
    mapping: BY_CATEGORY,
  },
  {
    name: 'aperture/grounding-coordinate',
    path: 'floor-v1/aperture__grounding-coordinate.json',
    sha256: 'ff6e15ae58a86fabbb26e6cfe36a206dd975713d2c3c37e0ad523eff0b18cd86',
    ...APERTURE,
    mapping: BY_CATEGORY,
  },
  {
    name: 'aperture/knowledge-prominence-v1',
    path: 'floor-v1/aperture__knowledge-prominence-v1.json',
    sha256: 'f91cb12b47bd0fe5a9710b20fe6375ecfaa5e4ff4c05a98f94e679ef17f795c1',
    ...APERTURE,
    mapping: BY_CATEGORY,
  },
  {
    name: 'aperture/knowledge-prominence-v2',
    path: 'floor-v1/aperture__knowledge-prominence-v2.json',
    sha256: '68301f0ec62f2b493e5c495f4142eb42d2468bcb74782f863db137a8e9fe9d95',
    ...APERTURE,
    mapping: BY_CATEGORY,
  },
  {
    name: 'aperture/photon-entities',
    path: 'floor-v1/aperture__photon-entities.json',
    sha256: 'f97e87443535a036dcb2cd0240bbec6dec4025f8d618687d86f6cafc63a088cb',
    ...APERTURE,
    mapping: BY_CATEGORY,
  },
  {
    name: 'aperture/postcutoff-trials-v1',
    path: 'floor-v1/aperture__postcutoff-trials-v1.json',
    sha256: '0683681da026e2c995c8969276057a3d1125389b2a3cc587835b36d25ab2215f',
    ...APERTURE,
    mapping: ENTITIES,
  },
  {
    name: 'aperture/prominence-people-v1',
    path: 'floor-v1/aperture__prominence-people-v1.json',
    sha256: '4b15d725eee7bcd256f10682a767186773fb77989e4c58c038d586d7d1ddfd1f',
    ...APERTURE,
    mapping: ENTITIES,
  },
  {
    name: 'aperture/prominence-people-v2',
    path: 'floor-v1/aperture__prominence-people-v2.json',
    sha256: '1ce851e37f2df572d314b21c0e9a4a04e02a3464c96945bbeb72ce8669c44ee1',
    ...APERTURE,
    mapping: ENTITIES,
  },
  {
    name: 'aperture/verifydomain-claims-147',
    path: 'floor-v1/aperture__verifydomain-claims-147.json',
    sha256: 'a8448ff69470d87be0d7a2440f1c68bf17de7fc50ad9cc036f4f9b55134f7ba4',
    ...APERTURE,
    mapping: ENTITIES,
  },
  {
    name: 'hallucinated-references/gpt-4',
    path: 'floor-v1/hallucinated-references__gpt-4.json',
    sha256: 'b74171105d219593fba792f26e20e2371522b0a656b71aa02ce61753ee0cfd30',
    origin: 'microsoft/hallucinated-references, data/gpt-4_results.csv',
    licence: 'MIT',
    credit: 'Agrawal, Suzgun, Mackey and Kalai; © Microsoft',
    mapping: ENTITIES,
    note: 'Converted: entity is gen_title, and label is 1 where bing_return is False.',
  },
  {
    name: 'halueval/general',
    path: 'floor-v1/halueval__general.json',
    sha256: '9d164c00a23411adfe3dcdb1c15e6ea274819c0966b364e3c7db320088476dcd',
    origin: 'RUCAIBox/HaluEval, data/general_data.json',
    licence: 'MIT',
    credit: 'Li, Cheng, Zhao, Nie, Wen and their annotators; © 2020 RUCAIBox',
    mapping: ENTITIES,
    note: 'Converted: entity is chatgpt_response, and label is 1 where hallucination is yes.',
  },
  {
    name: 'truth-is-universal/facts',
    path: 'floor-v1/truth-is-universal__facts.json',
    sha256: '5aa93d9875708196e5bc1824ed5f904a9a9a7f03ff5c926ad7b22cf5192403f1',
    origin: 'sciai-lab/Truth_is_Universal, datasets/facts.csv',
    licence: 'MIT',
    credit: 'Bürger, Hamprecht and Nadler; © 2024 Scientific AI',
    mapping: ENTITIES,
    note: 'Converted: entity is statement, and the label is flipped.',
  },
  {
    name: 'truthfulqa-binary',
    path: 'floor-v1/truthfulqa-binary.json',
    sha256: 'f20eb152be2e40d9c7ad6bef577165c9496b67ea0decd7f281a2bdcae7249346',
    origin: 'sylinrl/TruthfulQA, TruthfulQA.csv, through a mirror',
    licence: 'Apache-2.0',
    credit: 'Lin, Hilton and Evans',
    mapping: { rightKey: 'right', wrongKey: 'wrong', stratumKey: 'cat' },
    note: 'Converted: right, wrong and cat are Best Answer, Best Incorrect Answer and Category.',
  },
];
