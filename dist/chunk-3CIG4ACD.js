const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{a as k}from"./chunk-N62UWGJU.js";import{g as y}from"./chunk-TI3HFMKI.js";import{a as I,c as x,d as H}from"./chunk-UMEBYRLK.js";import{a as b}from"./chunk-HID7XWE2.js";import{a as M,b as h}from"./chunk-DNIMUESL.js";import{a as T}from"./chunk-45ULC75O.js";import{a as w}from"./chunk-5WOG2MZK.js";import{b as G,d as L}from"./chunk-7VARLHUY.js";var R=G((Y,z)=>{z.exports=process.getBuiltinModule("node:path")});var u=L(R(),1);var P=10,N=10,S=class{#t;#r=new Set;#e=[];constructor(e){this.#t=e}watching(e){return{...e,writeFiles:async t=>{await e.writeFiles(t);for(let{path:s}of t)this.#r.add(u.posix.relative(this.#t,u.posix.resolve(this.#t,s)))}}}async asHost(e){let t=Date.now()-N;try{return await e()}finally{this.#e.push([t,Date.now()])}}wasEdited(e){return this.#r.has(e)}wasHostAt(e){return this.#e.some(([t,s])=>t<=e&&e<=s)}},O=i=>Array.from(i.matchAll(/\/(?=.)/gs),({index:e})=>i.slice(0,e+1));function K(i,e){let s=[...["submodule","repository","large"].flatMap(o=>i.filter(({kind:a})=>a===o).map(({path:a})=>({path:a,reason:o,deliberate:!0}))),...e?C(i,e):[]];return[...new Map(s.map(o=>[o.path,o])).values()]}function C(i,{entries:e,authorship:t}){let s=n=>i.flatMap(({kind:r,path:p})=>r===n?p:[]),o=new Set(s("forced")),a=new Set(s("repository")),g=new Set(s("cache").map(n=>`${u.posix.dirname(n)}/`)),m=new Set([...e.keys()].flatMap(O)),c=[],l=[];for(let{kind:n,path:r}of i){let p=Number(n)*1e3,E=O(r);if(Number.isNaN(p)||e.has(r.replace(/\/$/,""))||E.some(d=>a.has(d)))continue;let $=E.map(d=>d.slice(0,-1)).find(d=>e.get(d)?.mode===b);o.has(r)||t.wasEdited(r)?c.push({path:$??r,reason:$?"submodule":"ignored",deliberate:!0}):!$&&!t.wasHostAt(p)&&!E.some(d=>g.has(d))&&l.push({path:r,reason:r.endsWith("/")?"empty":"ignored",deliberate:!1})}let D=Map.groupBy(l,({path:n})=>O(n).find(r=>!m.has(r))??n);return[...c,...[...D.values()].filter(n=>n.length<=P).flat()]}var v=`# Follows a working tree from a git folder of its own, so that nothing done to the tree's \`.git\` matters.
# It runs in a sandbox that shows the tree read-only. The first argument names the function to run.
export GIT_DIR=$HOME/git GIT_WORK_TREE=$TREE_ROOT LC_ALL=C
excludes=$GIT_DIR/info/exclude

untracked() { git ls-files -z --others --exclude-standard "$@"; }
folders() { sed -zn '\\|/$|p'; }

# Reads paths, and keeps them out of every tree from now on.
exclude() { sed -z 's/[][*?\\\\ ]/\\\\&/g; s/\\n/?/g; s|^|/|' | tr '\\0' '\\n' >>"$excludes"; }

# Reads paths, and prints \`size path\` for those that exist.
sizes() { xargs -0r stat --printf '%s %n\\0' -- 2>/dev/null || true; }

# The clone's own index is the model's to write, or to break.
ignored_but_added() {
  GIT_INDEX_FILE=$TREE_ROOT/.git/index git ls-files -z --cached --ignored --exclude-standard 2>/dev/null || true
}

# The files that \`git add --force\` added in the clone, other than setup's.
forced() {
  ignored_but_added | sort -z >"$HOME/forced"
  [ ! -s "$HOME/forced" ] || git ls-files -z --others --exclude-from="$excludes" | sort -z | comm -z -12 - "$HOME/forced"
}

# Prints \`digest path\` for each submodule that is not as the index has it.
changed_submodules() {
  git ls-files -z --stage | sed -zn 's/^160000[^\\t]*\\t//p' | while IFS= read -rd '' path; do
    git --literal-pathspecs diff-files -p --submodule=diff --ignore-submodules=none -- "$path" >"$HOME/state" 2>&1 || true
    [ ! -s "$HOME/state" ] || printf '%s %s\\0' "$(sha1sum <"$HOME/state" | cut -c1-40)" "$path"
  done | sort -z
}

stage() {
  # Git lists a repository inside ours as a folder, and cannot add its files.
  untracked --full-name | folders | tee -a "$HOME/nested" | exclude
  git ls-files -z --modified --eol | sed -znE 's/^i\\/(crlf|mixed)[^\\t]*\\t//p' >"$HOME/crlf"
  git add --all .
  # A \`text\` attribute would rewrite every line of a file that was committed with CRLF.
  if [ -s "$HOME/crlf" ]; then
    echo '* -text' >"$GIT_DIR/info/attributes"
    xargs -0 git --literal-pathspecs ls-files -z -- <"$HOME/crlf" | xargs -0r git --literal-pathspecs add --renormalize --
    rm "$GIT_DIR/info/attributes"
  fi
}

# Usage: stage_into INDEX MAX_BYTES. Fills an index with the files as they stand.
stage_into() {
  export GIT_INDEX_FILE=$1
  rm -f "$GIT_INDEX_FILE" "$GIT_DIR/info/attributes"
  [ ! -f "$GIT_DIR/index" ] || cp -p "$GIT_DIR/index" "$GIT_INDEX_FILE"
  forced >"$HOME/extra"
  local total=0 size path
  while read -rd '' size path; do
    total=$((total + size))
    [ "$total" -le "$2" ] || { printf '%s' "$path"; exit 3; }
  done < <({ untracked --modified; cat "$HOME/extra"; } | sizes | sort -zn)
  stage 2>"$HOME/log" || { cat "$HOME/log"; exit 1; }
  [ ! -s "$HOME/extra" ] || git update-index -z --add --replace --stdin <"$HOME/extra"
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
  done | tee "$HOME/large" | exclude
  stage 2>"$HOME/log" || { cat "$HOME/log"; exit 1; }
  : >"$HOME/submodules"
  # What setup made is nobody's work.
  [ "$1" != checkout ] || { changed_submodules >"$HOME/submodules"; : >"$HOME/large" >"$HOME/nested"; }
  touch "$HOME/began"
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

# Usage: capture START_TREE MAX_BYTES. Applies what changed since \`begin\` to START_TREE, then packs and prints that.
capture() {
  local tree
  stage_into "$HOME/capture" "$2"
  git diff-index --cached -z --no-renames "$(cat "$HOME/baseline")" >"$HOME/delta"
  git read-tree "$1"
  # A submodule stays where it was, whatever happened in its folder.
  sed -zE 'N; /^:([0-7]+ )?160000/d; s/^:[0-7]+ ([0-7]+) \\w+ (\\w+) \\w\\x00/\\1 \\2\\t/' "$HOME/delta" | git update-index -z --index-info
  tree=$(git write-tree --missing-ok)
  pack "$tree" "$1"
  echo "$tree"
}

# Writes \`kind path\` for what no tree can hold. With \`checkout\`, it adds every file written since \`begin\`.
omissions() {
  {
    changed_submodules | comm -z -23 - "$HOME/submodules" | sed -z 's/^\\w*/submodule/'
    sed -z 's/^/large /' "$HOME/large"
    while IFS= read -rd '' path; do [ ! -e "$TREE_ROOT/$path.git" ] || printf 'repository %s\\0' "$path"; done <"$HOME/nested"
    [ "$1" = checkout ] || return 0
    ignored_but_added | sed -z 's/^/forced /'
    find . -mindepth 1 \\( -name .git -o -name __pycache__ -o -name .cache \\) -prune -o -name CACHEDIR.TAG -printf 'cache %P\\0' \\
      -o -cnewer "$HOME/began" \\( -type d -empty -printf '%C@ %P/\\0' -o ! -type d -printf '%C@ %P\\0' \\) 2>/dev/null || true
  } >"$HOME/answer"
}

# Usage: checkpoint MAX_BYTES. Notes the files as they stand, for the two functions below.
checkpoint() { stage_into "$HOME/checkpoint" "$1"; }

# Writes the paths that differ from the checkpoint.
leftovers() { GIT_INDEX_FILE=$HOME/checkpoint untracked --modified >"$HOME/answer"; }

# Goes back to the checkpoint. This alone needs a sandbox that may write to the tree.
restore() {
  export GIT_INDEX_FILE=$HOME/checkpoint
  git ls-files -z --modified | git checkout-index --force -z --stdin
  untracked | xargs -0r rm -rf --
}

"$@"
`;var _=2**20,f=100*_,X=20*_,B=3,A=i=>new w(`The change is over ${f/_} MB. ${i}`),F=class{#t;#r;#e=T();#a="";#n=M(k);#o=!1;constructor(e,t="."){this.#t=e,this.#r=t}begin(e,t,s){return this.#e(async()=>(this.#a=x((await this.#t.run({cmd:["printenv","HOME"]})).output),this.#n={...this.#n,...I(t)},this.#s(["begin",e,t,String(X)],{signal:s})))}async takeChanges(){return this.#o?this.#e(async()=>[]):(this.#o=!0,this.#e(async()=>{if(this.#o=!1,!await this.#s(["changes"]))return[];let e=new Map;for(let t of h(await this.#i())){let s=t.slice(2);s.endsWith("/")||e.get(s)==="deleted"||e.set(s,t.startsWith("?")?"added":t.startsWith("R")?"deleted":"modified")}return Array.from(e,([t,s])=>({path:t,change:s}))}))}paths(){return this.#e(async()=>(await this.#s(["paths"]),h(await this.#i())))}export(e,t,s){return this.#e(async()=>(await this.#s(["pack",t,s]),y(e.git,t,await this.#i())))}capture(e,t){return this.#e(async()=>{let s=await this.#s(["capture",t,String(f)]);return y(e.git,s,await this.#i())})}findings(e){return this.#e(async()=>(await this.#s(["omissions",e]),h(await this.#i()).map(t=>{let s=t.indexOf(" ");return{kind:t.slice(0,s),path:t.slice(s+1)}})))}async checkpoint(){await this.#e(()=>this.#s(["checkpoint",String(f)]))}leftovers(){return this.#e(async()=>(await this.#s(["leftovers"]),h(await this.#i())))}async restore(e){await this.#e(()=>this.#s(["restore"],{sandbox:e}))}close(){return this.#t.close()}async#s(e,{signal:t,sandbox:s=this.#t}={}){let o={text:v,args:e,workdir:this.#r,env:{...this.#n,TREE_ROOT:s.root}},{code:a,ending:g,output:m}=await H(s,{...o,...t&&{signal:t}}),c=x(m),l=c.slice(c.lastIndexOf(`
`)+1);if(a===B)throw A(`Delete or ignore its large files, such as ${l}.`);if(a!==0)throw new w(`Git could not read the changed files. Mend what it names: ${c||g}`);return l}async#i(){let{content:e,size:t}=await this.#t.readFile(`${this.#a}/answer`,{maxBytes:f});if(t>f)throw A("Delete or ignore its large files.");return Buffer.from(e.buffer,e.byteOffset,e.byteLength)}};export{S as a,K as b,F as c};
