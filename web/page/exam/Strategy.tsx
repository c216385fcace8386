// The strategy tree of a position.

import { useState } from "preact/hooks";
import { Outcome } from "../parts/Outcome";
import { useJob, useSolver } from "../solver/hooks";
import type { Game, Tree, TreeNode } from "../solver/protocol";
import { useStore } from "../store";

/** A tree that is no deeper fits a page from left to right. */
const SHALLOW = 4;

interface Branch extends TreeNode {
  /** The number of each branch that leads to it from the root. */
  path: number[];
  children: Branch[];
}

function nested({ nodes }: Tree): Branch | undefined {
  const branches = nodes.map((node): Branch => ({ ...node, path: [], children: [] }));
  for (const branch of branches) {
    const parent = branch.edge && branches[branch.edge.parent];
    if (!parent) continue;
    branch.path = [...parent.path, parent.children.length];
    parent.children.push(branch);
  }
  return branches[0];
}

export function Strategy({ game, at }: { game: Game; at: string }) {
  const { words, say } = useStore();
  const [unfolded, setUnfolded] = useState<number[][]>([]);
  const job = useJob(useSolver(game, at), { kind: "tree", at, unfolded });
  return (
    <Outcome job={job}>
      {(tree) => {
        const root = nested(tree);
        const isShallow = tree.nodes.every((node) => node.depth <= SHALLOW);
        return (
          <>
            <p class="verdict">{say(tree.title)}</p>
            <div class="tree-frame" tabIndex={0} role="group" aria-label={words.tree}>
              <ul class={isShallow ? "tree shallow" : "tree"}>
                {root && <Node branch={root} onUnfold={(path) => setUnfolded([...unfolded, path])} />}
              </ul>
            </div>
            <small>
              {words.treeKey} {tree.nodes.some((node) => node.is_folded) && words.foldedKey}
            </small>
          </>
        );
      }}
    </Outcome>
  );
}

function Node({ branch, onUnfold }: { branch: Branch; onUnfold: (path: number[]) => void }) {
  const { words, say } = useStore();
  const { edge, position, ending, is_folded, path, children } = branch;
  return (
    <li>
      <div class={`node ${edge ? (edge.is_winners_move ? "winner" : "loser") : "root"}`} tabIndex={-1}>
        {edge && (
          <span class="caption">
            {say(edge.player)}: {say(edge.label)}
          </span>
        )}
        <b>{position.text}</b>
        {ending && <span class="ending">{say(ending)}</span>}
        {is_folded && (
          <>
            <button
              class="link"
              aria-label={words.deeper}
              onClick={({ currentTarget }) => {
                // The button is about to go.
                currentTarget.parentElement?.focus();
                onUnfold(path);
              }}
            >
              …
            </button>
            <span class="on-paper">…</span>
          </>
        )}
      </div>
      {children.length > 0 && (
        <ul>
          {children.map((child, number) => (
            <Node key={number} branch={child} onUnfold={onUnfold} />
          ))}
        </ul>
      )}
    </li>
  );
}
