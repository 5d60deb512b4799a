import { expect, test } from '@jest/globals';
import { describeMutation } from '../../../src/engine/admission/learned/aspect.js';
import { differences, isResources } from '../../../src/engine/admission/learned/aspects.js';
import type { PodTemplate } from '../../../src/engine/kubernetes/index.js';
import { generatePod } from '../../conformance/generate/pods.js';
import { Random } from '../../conformance/generate/random.js';
import { THEMES } from '../../conformance/generate/themes.js';

const theme = { ...THEMES[0]!, nodeRules: 0.6, podRules: 0.6, priorities: 0.5, volumes: 0 };

test('writing the differences between two pods into the first leaves none', () => {
  const reached = new Set<string>();
  for (let seed = 0; seed < 300; seed++) {
    const random = new Random(seed);
    const generate = () =>
      JSON.parse(JSON.stringify(generatePod(random, theme, 'web', 'probe').template)) as PodTemplate;
    const template = generate();
    const live = { ...generate(), metadata: template.metadata };
    const placement = (pod: PodTemplate) => differences(pod, live).filter(({ aspect }) => !isResources(aspect));

    const mutations = placement(template);
    const result = mutations.reduce((pod, { aspect, scope, key, to }) => aspect.write(pod, scope, key, to), template);

    expect([seed, placement(result).map(describeMutation)]).toEqual([seed, []]);
    for (const { aspect } of mutations) reached.add(aspect.name);
  }
  expect(reached.size).toBe(10);
});
