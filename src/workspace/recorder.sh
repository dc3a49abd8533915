# Follows a working tree from a git folder of its own, so that nothing done to the tree's `.git` matters.
# It runs in a sandbox that shows the tree read-only. The first argument names the function to run.
export GIT_DIR=$HOME/git GIT_WORK_TREE=$TREE_ROOT LC_ALL=C
excludes=$GIT_DIR/info/exclude

untracked() { git ls-files -z --others --exclude-standard "$@"; }
folders() { sed -zn '\|/$|p'; }

# Reads paths, and keeps them out of every tree from now on.
exclude() { sed -z 's/[][*?\\ ]/\\&/g; s/\n/?/g; s|^|/|' | tr '\0' '\n' >>"$excludes"; }

# Reads paths, and prints `size path` for those that exist.
sizes() { xargs -0r stat --printf '%s %n\0' -- 2>/dev/null || true; }

stage() {
  # Git lists a repository inside ours as a folder, and cannot add its files.
  untracked --full-name | folders | exclude
  git ls-files -z --modified --eol | sed -znE 's/^i\/(crlf|mixed)[^\t]*\t//p' >"$HOME/crlf"
  git add --all .
  # A `text` attribute would rewrite every line of a file that was committed with CRLF.
  if [ -s "$HOME/crlf" ]; then
    echo '* -text' >"$GIT_DIR/info/attributes"
    xargs -0 git --literal-pathspecs ls-files -z -- <"$HOME/crlf" | xargs -0r git --literal-pathspecs add --renormalize --
    rm "$GIT_DIR/info/attributes"
  fi
}

# Usage: begin checkout|in-place TREE LARGE_BYTES. Prints the tree as it stands before the model's work.
begin() {
  git init --quiet --template=
  mkdir -p "$GIT_DIR/info"
  printf '\n%s\n' node_modules/ __pycache__/ >>"$excludes"
  if [ "$1" = checkout ]; then
    git read-tree --reset "$2"
    # Setup's folders stay out whatever happens to them, and so do its ignored files if `.gitignore` changes.
    untracked --ignored --directory | sed -z '\|/$|d' | exclude
    git ls-files -z --others --directory --no-empty-directory | folders | exclude
  elif ! git ls-files >/dev/null 2>&1; then
    rm "$GIT_DIR/index"
    git read-tree "$2"
  fi
  untracked | sizes | while read -rd '' size path; do
    [ "$size" -le "$3" ] || printf '%s%s\0' "$(git rev-parse --show-prefix)" "$path"
  done | exclude
  stage 2>"$HOME/log" || { cat "$HOME/log"; exit 1; }
  git write-tree --missing-ok | tee "$HOME/baseline"
  [ ! -f "$GIT_DIR/index" ] || cp -p "$GIT_DIR/index" "$HOME/seen"
}

# Writes the paths that differ from the last call, tagged as by `ls-files -t`. Prints a line if there are any.
changes() {
  export GIT_INDEX_FILE=$HOME/seen
  git ls-files -z -t --modified --deleted --others --exclude-standard >"$HOME/answer"
  [ -s "$HOME/answer" ] || return 0
  sed -z '\|/$|d; s/^..//' "$HOME/answer" | git update-index -z --add --remove --replace --info-only --stdin || git add --all .
  echo changed
}

paths() { git ls-files -z >"$HOME/answer"; }

# Usage: pack TREE KNOWN_TREE
pack() { printf '%s\n^%s\n' "$1" "$2" | git pack-objects --revs --stdout --quiet >"$HOME/answer"; }

# Usage: capture START_TREE MAX_BYTES. Lays what changed since `begin` over START_TREE, then packs and prints that.
capture() {
  export GIT_INDEX_FILE=$HOME/capture
  rm -f "$GIT_INDEX_FILE" "$GIT_DIR/info/attributes"
  [ ! -f "$GIT_DIR/index" ] || cp -p "$GIT_DIR/index" "$GIT_INDEX_FILE"
  local total=0 size path tree
  while read -rd '' size path; do
    total=$((total + size))
    [ "$total" -le "$2" ] || { printf '%s' "$path"; exit 3; }
  done < <(untracked --modified | sizes | sort -zn)
  stage 2>"$HOME/log" || { cat "$HOME/log"; exit 1; }
  git diff-index --cached -z --no-renames "$(cat "$HOME/baseline")" >"$HOME/delta"
  git read-tree "$1"
  # A submodule stays where it was, whatever happened in its folder.
  sed -zE 'N; /^:([0-7]+ )?160000/d; s/^:[0-7]+ ([0-7]+) \w+ (\w+) \w\x00/\1 \2\t/' "$HOME/delta" | git update-index -z --index-info
  tree=$(git write-tree --missing-ok)
  pack "$tree" "$1"
  echo "$tree"
}

"$@"
