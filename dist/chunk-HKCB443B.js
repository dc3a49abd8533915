const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{d}from"./chunk-AD3NMNRR.js";import{g as o}from"./chunk-PY4POTNM.js";import{a as g}from"./chunk-2JTEDFDF.js";import{a,b as p}from"./chunk-G2FYGARM.js";import{a as n}from"./chunk-5WOG2MZK.js";var u=`# Follows a working tree from a git folder of its own, so that nothing done to the tree's \`.git\` matters.
# It runs in a sandbox that shows the tree read-only. The first argument names the function to run.
export GIT_DIR=$HOME/git GIT_WORK_TREE=$TREE_ROOT LC_ALL=C
excludes=$GIT_DIR/info/exclude

untracked() { git ls-files -z --others --exclude-standard "$@"; }
folders() { sed -zn '\\|/$|p'; }

# Reads paths, and keeps them out of every tree from now on.
exclude() { sed -z 's/[][*?\\\\ ]/\\\\&/g; s/\\n/?/g; s|^|/|' | tr '\\0' '\\n' >>"$excludes"; }

# Reads paths, and prints \`size path\` for those that exist.
sizes() { xargs -0r stat --printf '%s %n\\0' -- 2>/dev/null || true; }

stage() {
  # Git lists a repository inside ours as a folder, and cannot add its files.
  untracked --full-name | folders | exclude
  git ls-files -z --modified --eol | sed -znE 's/^i\\/(crlf|mixed)[^\\t]*\\t//p' >"$HOME/crlf"
  git add --all .
  # A \`text\` attribute would rewrite every line of a file that was committed with CRLF.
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
  printf '\\n%s\\n' node_modules/ __pycache__/ >>"$excludes"
  if [ "$1" = checkout ]; then
    git read-tree --reset "$2"
    # Setup's folders stay out whatever happens to them, and so do its ignored files if \`.gitignore\` changes.
    untracked --ignored --directory | sed -z '\\|/$|d' | exclude
    git ls-files -z --others --directory --no-empty-directory | folders | exclude
  elif ! git ls-files >/dev/null 2>&1; then
    rm "$GIT_DIR/index"
    git read-tree "$2"
  fi
  untracked | sizes | while read -rd '' size path; do
    [ "$size" -le "$3" ] || printf '%s%s\\0' "$(git rev-parse --show-prefix)" "$path"
  done | exclude
  stage 2>"$HOME/log" || { cat "$HOME/log"; exit 1; }
  git write-tree --missing-ok | tee "$HOME/baseline"
  [ ! -f "$GIT_DIR/index" ] || cp -p "$GIT_DIR/index" "$HOME/seen"
}

# Writes the paths that differ from the last call, tagged as by \`ls-files -t\`. Prints a line if there are any.
changes() {
  export GIT_INDEX_FILE=$HOME/seen
  git ls-files -z -t --modified --deleted --others --exclude-standard >"$HOME/answer"
  [ -s "$HOME/answer" ] || return 0
  sed -z '\\|/$|d; s/^..//' "$HOME/answer" | git update-index -z --add --remove --replace --info-only --stdin || git add --all .
  echo changed
}

paths() { git ls-files -z >"$HOME/answer"; }

# Usage: pack TREE KNOWN_TREE
pack() { printf '%s\\n^%s\\n' "$1" "$2" | git pack-objects --revs --stdout --quiet >"$HOME/answer"; }

# Usage: capture START_TREE MAX_BYTES. Lays what changed since \`begin\` over START_TREE, then packs and prints that.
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
  sed -zE 'N; /^:([0-7]+ )?160000/d; s/^:[0-7]+ ([0-7]+) \\w+ (\\w+) \\w\\x00/\\1 \\2\\t/' "$HOME/delta" | git update-index -z --index-info
  tree=$(git write-tree --missing-ok)
  pack "$tree" "$1"
  echo "$tree"
}

"$@"
`;var l=2**20,s=100*l,T=20*l,_=3,m=c=>new n(`The change is over ${s/l} MB. ${c}`),$=class{#e;#n;#t=g();#a="";#r=!1;constructor(t,e="."){this.#e=t,this.#n=e}begin(t,e,i){return this.#t(async()=>(this.#a=a((await this.#e.run({cmd:["printenv","HOME"]})).output),this.#i(["begin",t,e,String(T)],i)))}async takeChanges(){return this.#r?this.#t(async()=>[]):(this.#r=!0,this.#t(async()=>{if(this.#r=!1,!await this.#i(["changes"]))return[];let t=new Map;for(let e of o(await this.#s())){let i=e.slice(2);i.endsWith("/")||t.get(i)==="deleted"||t.set(i,e.startsWith("?")?"added":e.startsWith("R")?"deleted":"modified")}return Array.from(t,([e,i])=>({path:e,change:i}))}))}paths(){return this.#t(async()=>(await this.#i(["paths"]),o(await this.#s())))}export(t,e,i){return this.#t(async()=>(await this.#i(["pack",e,i]),d(t.git,e,await this.#s())))}capture(t,e){return this.#t(async()=>{let i=await this.#i(["capture",e,String(s)]);return d(t.git,i,await this.#s())})}close(){return this.#e.close()}async#i(t,e){let i={text:u,args:t,workdir:this.#n,env:{TREE_ROOT:this.#e.root}},{code:h,ending:E,output:w}=await p(this.#e,{...i,...e&&{signal:e}}),r=a(w),f=r.slice(r.lastIndexOf(`
`)+1);if(h===_)throw m(`Delete or ignore its large files, such as ${f}.`);if(h!==0)throw new n(`Git could not read the changed files. Mend what it names: ${r||E}`);return f}async#s(){let{content:t,size:e}=await this.#e.readFile(`${this.#a}/answer`,{maxBytes:s});if(e>s)throw m("Delete or ignore its large files.");return Buffer.from(t.buffer,t.byteOffset,t.byteLength)}};export{$ as a};
