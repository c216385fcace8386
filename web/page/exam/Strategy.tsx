// The strategy tree of a position.

import { useState } from "preact/hooks";
import { Outcome } from "../parts/Outcome";
import { useLoneJob } from "../solver/hooks";
import type { Game, Tree, TreeNode } from "../solver/protocol";
import { useStore } from "../store";

/** So many plies are shown at a time. */
const PLIES = 6;
/** A tree that is no deeper fits a page from left to right. */
const SHALLOW = 4;

interface Branch extends TreeNode {
  children: Branch[];
}

function nested({ nodes }: Tree): Branch | undefined {
  const branches = nodes.map((node): Branch => ({ ...node, children: [] }));
  for (const branch of branches) if (branch.edge) branches[branch.edge.parent]?.children.push(branch);
  return branches[0];
}

export function Strategy({ game, at }: { game: Game; at: string }) {
  const { words, say } = useStore();
  return (
    <Outcome job={useLoneJob(game, { kind: "tree", at })}>
      {(tree) => {
        const root = nested(tree);
        const isShallow = tree.nodes.every((node) => node.depth <= SHALLOW);
        return (
          <>
            <p class="verdict">{say(tree.title)}</p>
            <div class="tree-frame" tabIndex={0} role="group" aria-label={words.tree}>
              <ul class={isShallow ? "tree shallow" : "tree"}>
                {root && <Node key={root.position.text} branch={root} />}
              </ul>
            </div>
            <small>{words.treeKey}</small>
          </>
        );
      }}
    </Outcome>
  );
}

function Node({ branch: { edge, depth, position, ending, children } }: { branch: Branch }) {
  const { words, say } = useStore();
  const [isOpen, setOpen] = useState(depth === 0 || depth % PLIES !== 0);
  return (
    <li>
      <div class={`node ${edge ? (edge.is_winners_move ? "winner" : "loser") : "root"}`}>
        {edge && (
          <span class="caption">
            {say(edge.player)}: {say(edge.label)}
          </span>
        )}
        <b>{position.text}</b>
        {ending && <span class="ending">{say(ending)}</span>}
        {!isOpen && children.length > 0 && (
          <button class="link" aria-label={words.deeper} onClick={() => setOpen(true)}>
            …
          </button>
        )}
      </div>
      {isOpen && children.length > 0 && (
        <ul>
          {children.map((child, number) => (
            <Node key={number} branch={child} />
          ))}
        </ul>
      )}
    </li>
  );
}
