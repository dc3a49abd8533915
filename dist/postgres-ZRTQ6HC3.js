const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{a as pn}from"./chunk-7OXVUWPV.js";import"./chunk-OEEKJ6FE.js";import{a as _n,b as _a,c as ma,d as Ge,e as mn,f as Ee,g as pa,h as fa,i as _e}from"./chunk-4ZFIPU7H.js";import{b as I,d as g}from"./chunk-7VARLHUY.js";var Na=I((Lm,ba)=>{ba.exports=process.getBuiltinModule("node:timers/promises")});var $a=I((Rm,Ta)=>{Ta.exports=process.getBuiltinModule("node:assert")});var ya=I((gm,Sa)=>{Sa.exports=process.getBuiltinModule("node:crypto")});var Ca=I((Om,Aa)=>{Aa.exports=process.getBuiltinModule("node:events")});var La=I((Im,ha)=>{ha.exports=process.getBuiltinModule("node:assert")});var ga=I((Dm,Ra)=>{Ra.exports=process.getBuiltinModule("node:timers/promises")});var Ia=I((wm,Oa)=>{Oa.exports=process.getBuiltinModule("node:assert")});var wa=I((jm,Da)=>{Da.exports=process.getBuiltinModule("node:timers/promises")});var Bl=I((Wm,Wl)=>{Wl.exports=process.getBuiltinModule("node:assert")});var Yl=I((Bm,Pl)=>{Pl.exports=process.getBuiltinModule("node:assert")});var eu=I((Km,Zl)=>{Zl.exports=process.getBuiltinModule("node:assert")});var nu=I((Vm,tu)=>{tu.exports=process.getBuiltinModule("node:crypto")});var au=I((Zm,ou)=>{ou.exports=process.getBuiltinModule("node:events")});var pu=I((rp,mu)=>{mu.exports=process.getBuiltinModule("node:timers/promises")});var $u=I((sp,Tu)=>{Tu.exports=process.getBuiltinModule("node:events")});var yu=I((lp,Su)=>{Su.exports=process.getBuiltinModule("node:assert")});var hu=I((_p,Cu)=>{Cu.exports=process.getBuiltinModule("node:assert")});var Ho=I((fp,Ru)=>{Ru.exports={}});var Ou=I((bp,gu)=>{gu.exports=process.getBuiltinModule("node:assert")});var Du=I((Np,Iu)=>{Iu.exports=process.getBuiltinModule("node:crypto")});var ju=I((Tp,wu)=>{wu.exports=process.getBuiltinModule("node:events")});var xu=I((Sp,Uu)=>{Uu.exports=process.getBuiltinModule("node:assert")});var vu=I((yp,ku)=>{ku.exports={}});var yc=I((zp,Sc)=>{Sc.exports=process.getBuiltinModule("node:assert")});var Cc=I((Kp,Ac)=>{Ac.exports=process.getBuiltinModule("node:events")});var wc=I((of,Dc)=>{Dc.exports=process.getBuiltinModule("node:assert")});var Uc=I((af,jc)=>{jc.exports=process.getBuiltinModule("node:events")});var Fc=I((df,qc)=>{qc.exports=process.getBuiltinModule("node:events")});var Wc=I((ff,Xc)=>{Xc.exports=process.getBuiltinModule("node:events")});var Gc=I((Tf,Yc)=>{Yc.exports=process.getBuiltinModule("node:assert")});var Jc=I(($f,Qc)=>{Qc.exports=process.getBuiltinModule("node:events")});var Kc=I((Sf,zc)=>{zc.exports=process.getBuiltinModule("node:os")});var Zc=I((yf,Vc)=>{Vc.exports=process.getBuiltinModule("node:fs/promises")});var td=I((Af,ed)=>{ed.exports=process.getBuiltinModule("node:os")});var od=I((Cf,nd)=>{nd.exports=process.getBuiltinModule("node:perf_hooks")});var rd=I((hf,ad)=>{ad.exports=process.getBuiltinModule("node:v8")});var bd=g(Na(),1);var Se=g($a(),1),_d=g(ya(),1),md=g(Ca(),1);var N=g(La(),1);var TE=g(ga(),1);var ze=g(Ia(),1);var ja=g(wa(),1);function Ae(e){return Array.isArray(e)?e.every(t=>Array.isArray(t?.rows))?{rows:e.flatMap(t=>t.rows)}:e.every(t=>Array.isArray(t))?{rows:e.flat()}:{rows:e}:e}function F(e,t){let n=new AbortController,o=new Promise((a,r)=>{(0,ja.setTimeout)(e,null,{signal:n.signal}).then(()=>t?r(new Error(t)):a()).catch(()=>a())});return o.abort=()=>{n.signal.aborted||n.abort()},o}function fn(e,t,n,o){let a=o||new AbortController,r=new Promise((i,s)=>{let l=e.setTimeout(()=>{a.signal.removeEventListener("abort",c),n?s(new Error(n)):i()},t),c=()=>{e.clearTimeout(l),i()};a.signal.aborted?c():a.signal.addEventListener("abort",c,{once:!0})});return r.abort=()=>{a.signal.aborted||a.abort()},r}async function Ua(e,t,n,o,a){let r=Math.max(1,n)*1e3,i=fn(e,r,o,a),s;try{s=await Promise.race([t,i])}finally{i.abort()}return s}var Td=/^"[a-z_][a-z0-9_]*"$/,$d=e=>e.startsWith('"')&&e.endsWith('"')&&e.length>1;function P(e){return $d(e)?e.slice(1,-1):e.toLowerCase()}function bn(e){return Td.test(e)?e.slice(1,-1):e}var Sd=new Set(["57P01","57P02","57P03"]),yd=new Set(["ECONNRESET","ECONNREFUSED","EPIPE","ETIMEDOUT","ENOTCONN","CONNECTION_CLOSED","CONNECTION_ENDED","CONNECTION_DESTROYED","ERR_POSTGRES_CONNECTION_CLOSED"]),Ad=/Connection terminated|not queryable/;function xa(e){if(!e||typeof e!="object")return!1;let{code:t,errno:n,message:o}=e;for(let a of[t,n])if(typeof a=="string"&&(Sd.has(a)||yd.has(a)||/^08[0-9A-Z]{3}$/.test(a)))return!0;return typeof o=="string"&&Ad.test(o)}var je=/'/g;function Fa(e){let t=e.indexOf("(");if(t===-1)return null;let n=0;for(let o=t;o<e.length;o++)if(e[o]==="(")n++;else if(e[o]===")"&&--n===0)return e.slice(t+1,o);return null}var me=/::(?:[a-z_][a-z0-9_$]*\.)?[a-z_][a-z0-9_$]*(?:\[\])?/g;function ft(e){return e.toLowerCase().replace(/"/g,"").replace(/\s+/g,"").replace(me,"")}function Cd(e){let t=Fa(e);if(t===null)return null;let n=e.indexOf("(")+t.length+2,a=e.slice(n).match(/^\s*INCLUDE\s*\(/i);if(!a)return null;let r=n+a[0].length-1,i=0;for(let s=r;s<e.length;s++)if(e[s]==="(")i++;else if(e[s]===")"&&--i===0)return e.slice(r+1,s);return null}function ka(e){return ft(e).split(",").filter(Boolean).sort().join(",")}function Nn(e){let t=Cd(e);return t===null?"":t.replace(me,"").replace(/\s+/g," ").trim()}function hd(e){let t=e.match(/\bWHERE\b/i);return t?e.slice(t.index+t[0].length):""}function va(e){let t=e.toLowerCase().replace(/"/g,"").replace(me,"").replace(/=\s*any\s*\(\s*array\s*\[([^\]]*)\]\s*\)/g,"in ($1)");return bt(t).replace(/\s+/g,"")}function Tn(e){let t=Fa(e);return t===null?"":t.replace(me,"").replace(/\s+/g," ").trim()}function $n(e){return bt(hd(e).replace(me,"").replace(/\s+/g," ").trim())}function Ld(e){if(e[0]!=="(")return!1;let t=0;for(let n=0;n<e.length;n++)if(e[n]==="(")t++;else if(e[n]===")"&&--t===0)return n===e.length-1;return!1}function bt(e){let t=e.trim();for(;Ld(t);)t=t.slice(1,-1).trim();return t}function Sn(e){let t=e.replace(/\s+USING\s+btree\s+/i," ").replace(me,"").replace(/\s+/g," ").trim(),n=t.match(/\bWHERE\b/i);if(!n)return t;let o=t.slice(0,n.index+n[0].length),a=bt(t.slice(n.index+n[0].length).trim());return`${o} ${a}`}function Nt(e){let t=e.match(/\$[A-Za-z0-9_]*\$/);if(!t)return"";let n=t[0],o=t.index+n.length,a=e.indexOf(n,o);return a===-1?"":e.slice(o,a)}function yn(e){return e.replace(/\s+/g," ").trim()}function qa(e){return bt(e.toLowerCase().replace(me,"").replace(/\s+/g," ").trim())}function pt(e){return e.toLowerCase().replace(/"/g,"").replace(me,"").replace(/\s+/g," ").trim()}function Ma(e){return`
    SELECT c.relname AS name, t.relname AS "table", i.indisvalid AS valid, pg_get_indexdef(i.indexrelid) AS def,
           EXISTS (SELECT 1 FROM pg_constraint con WHERE con.conindid = i.indexrelid) AS "constraintBacked"
    FROM pg_index i
    JOIN pg_class c ON c.oid = i.indexrelid
    JOIN pg_class t ON t.oid = i.indrelid
    JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE n.nspname = '${P(e).replace(je,"''")}'
  `}function Ha(e){return`
    SELECT p.proname AS name, pg_get_functiondef(p.oid) AS def
    FROM pg_proc p
    JOIN pg_namespace n ON n.oid = p.pronamespace
    WHERE n.nspname = '${P(e).replace(je,"''")}'
  `}function Xa(e,t="job_state"){return`
    SELECT e.enumlabel AS label
    FROM pg_enum e
    JOIN pg_type t ON t.oid = e.enumtypid
    JOIN pg_namespace n ON n.oid = t.typnamespace
    WHERE n.nspname = '${P(e).replace(je,"''")}' AND t.typname = '${t}'
    ORDER BY e.enumsortorder
  `}function Wa(e){return`
    SELECT c.relname AS "table", a.attname AS "column",
           format_type(a.atttypid, a.atttypmod) AS "type",
           a.attnotnull AS "notNull",
           pg_get_expr(ad.adbin, ad.adrelid) AS "default"
    FROM pg_attribute a
    JOIN pg_class c ON c.oid = a.attrelid
    JOIN pg_namespace n ON n.oid = c.relnamespace
    LEFT JOIN pg_attrdef ad ON ad.adrelid = a.attrelid AND ad.adnum = a.attnum
    WHERE n.nspname = '${P(e).replace(je,"''")}'
      AND a.attnum > 0 AND NOT a.attisdropped AND c.relkind IN ('r', 'p')
  `}function Ba(e){return`
    SELECT c.relname AS "table"
    FROM pg_class c
    JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE n.nspname = '${P(e).replace(je,"''")}'
      AND c.relkind IN ('r', 'p')
  `}function Pa(e){return`
    SELECT rel.relname AS "table", pg_get_constraintdef(con.oid) AS def
    FROM pg_constraint con
    JOIN pg_class rel ON rel.oid = con.conrelid
    JOIN pg_namespace n ON n.oid = rel.relnamespace
    WHERE n.nspname = '${P(e).replace(je,"''")}' AND con.contype <> 'n'
  `}function Rd(e,t,n=!1){let o=new Map(t.map(i=>[i.name,i])),a=[],r=[];for(let i of e){let s=o.get(i.name);if(!s?.def){a.push(i);continue}if(n)continue;let l=yn(Nt(s.def));l&&l!==i.expectedBody&&r.push({...i,actualBody:l,actualDefinition:s.def.replace(/\s+/g," ").trim()})}return{missingFunctions:a,mismatchedFunctions:r}}function gd(e,t){let n=new Map;for(let a of t){let r=n.get(a.table);r||n.set(a.table,r=new Map),r.set(a.column.toLowerCase(),a)}let o=[];for(let{table:a,columns:r,defaults:i,types:s}of e){let l=n.get(a);if(!l||l.size===0)continue;let c=new Set(r),u=r.filter(E=>!l.has(E)),d=[...l.keys()].filter(E=>!c.has(E)),_=[],m=[],b=[];for(let E of r){let p=l.get(E);if(p){if(i&&i[E]!==void 0){let T=p.default??"";qa(i[E])!==qa(T)&&_.push({column:E,expected:i[E],actual:T})}if(s&&s[E]){let T=p.type??"";s[E].type!==T&&m.push({column:E,expected:s[E].type,actual:T}),s[E].notNull!==!!p.notNull&&b.push({column:E,expected:s[E].notNull,actual:!!p.notNull})}}}(u.length||d.length||_.length||m.length||b.length)&&o.push({table:a,missingColumns:u,unexpectedColumns:d,defaultMismatches:_,typeMismatches:m,nullabilityMismatches:b})}return o}function Od(e,t){let n=new Map;for(let{table:a,def:r}of t){let i=n.get(a);i||n.set(a,i=[]),i.push(r)}let o=[];for(let{table:a,constraints:r}of e){let i=n.get(a);if(!i||i.length===0)continue;let s=new Set(i.map(pt)),l=new Set(r.map(pt)),c=r.filter(d=>!s.has(pt(d))),u=i.filter(d=>!l.has(pt(d)));(c.length||u.length)&&o.push({table:a,missingConstraints:c,unexpectedConstraints:u})}return o}function Id(e,t,n){return n.length===0||t.length===n.length&&t.every((a,r)=>a===n[r])?null:{name:e,expectedValues:[...t],actualValues:n}}function Ya(e={}){let t=e.indexes?.expected??[],n=e.indexes?.live??[],o=e.indexes?.building??new Set,a=new Map(n.map(f=>[f.name,f])),r=new Set(t.map(f=>f.name)),i=[],s=[],l=[],c=[];for(let f of t){let S=a.get(f.name);if(!S)(o.has(f.name)?s:i).push(f);else if(!S.valid)l.push({...f,building:o.has(f.name)});else if(f.keys&&S.def&&!e.indexes?.presenceOnly){let C=Tn(S.def);if(ft(C)){let h=f.predicate??"",L=$n(S.def),w=f.include??"",A=Nn(S.def),x=[];ft(f.keys)!==ft(C)&&x.push("keys"),ka(w)!==ka(A)&&x.push("include"),va(h)!==va(L)&&x.push("predicate"),x.length&&c.push({...f,expectedKeys:f.keys,actualKeys:C,expectedInclude:w,actualInclude:A,expectedPredicate:h,actualPredicate:L,actualDefinition:Sn(S.def),differs:x})}}}let u=new Set(e.tables?.expected??t.map(f=>f.table)),d=n.filter(f=>u.has(f.table)&&!r.has(f.name)&&!f.constraintBacked).map(f=>({name:f.name,table:f.table})),_=new Set(e.tables?.live??[]),m=(e.tables?.expected??[]).filter(f=>!_.has(f)),{missingFunctions:b,mismatchedFunctions:E}=Rd(e.functions?.expected??[],e.functions?.live??[],e.functions?.presenceOnly),p=e.columns?gd(e.columns.expected,e.columns.live):[],T=e.constraints?Od(e.constraints.expected,e.constraints.live):[],y=e.enum?Id(e.enum.name,e.enum.expected,e.enum.actual):null;return{ok:m.length===0&&i.length===0&&l.length===0&&c.length===0&&b.length===0&&E.length===0&&p.length===0&&T.length===0&&y===null,missingTables:m,missing:i,building:s,invalid:l,extraIndexes:d,mismatched:c,missingFunctions:b,mismatchedFunctions:E,columnDrift:p,constraintDrift:T,enumDrift:y}}var Qe={_generated:"Generated by scripts/gen-manifest.ts \u2014 do not edit by hand. Run `npm run gen:manifest`.",version:48,schemaToken:"{{schema}}",partitioned:{tables:["bam","instance","job","job_common","job_dependency","queue","queue_stats","schedule","subscription","version","warning"],columns:[{table:"bam",column:"command",type:"text",notNull:!0,default:null},{table:"bam",column:"completed_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"bam",column:"created_on",type:"timestamp with time zone",notNull:!0,default:"clock_timestamp()"},{table:"bam",column:"error",type:"text",notNull:!1,default:null},{table:"bam",column:"id",type:"uuid",notNull:!0,default:"gen_random_uuid()"},{table:"bam",column:"name",type:"text",notNull:!0,default:null},{table:"bam",column:"queue",type:"text",notNull:!1,default:null},{table:"bam",column:"started_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"bam",column:"status",type:"text",notNull:!0,default:"'pending'::text"},{table:"bam",column:"table_name",type:"text",notNull:!0,default:null},{table:"bam",column:"version",type:"integer",notNull:!0,default:null},{table:"instance",column:"application_name",type:"text",notNull:!1,default:null},{table:"instance",column:"config",type:"jsonb",notNull:!0,default:"'{}'::jsonb"},{table:"instance",column:"crash_restarts",type:"integer",notNull:!0,default:"0"},{table:"instance",column:"crash_restarts_since",type:"timestamp with time zone",notNull:!1,default:null},{table:"instance",column:"heartbeat_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"instance",column:"heartbeat_seconds",type:"integer",notNull:!0,default:null},{table:"instance",column:"host",type:"text",notNull:!0,default:null},{table:"instance",column:"id",type:"uuid",notNull:!0,default:null},{table:"instance",column:"metrics",type:"jsonb",notNull:!1,default:null},{table:"instance",column:"migrate",type:"boolean",notNull:!0,default:null},{table:"instance",column:"name",type:"text",notNull:!1,default:null},{table:"instance",column:"node_version",type:"text",notNull:!0,default:null},{table:"instance",column:"persist_queue_stats",type:"boolean",notNull:!0,default:null},{table:"instance",column:"persist_warnings",type:"boolean",notNull:!0,default:null},{table:"instance",column:"pid",type:"integer",notNull:!0,default:null},{table:"instance",column:"pool_idle",type:"integer",notNull:!1,default:null},{table:"instance",column:"pool_max",type:"integer",notNull:!1,default:null},{table:"instance",column:"pool_total",type:"integer",notNull:!1,default:null},{table:"instance",column:"pool_waiting",type:"integer",notNull:!1,default:null},{table:"instance",column:"schedule",type:"boolean",notNull:!0,default:null},{table:"instance",column:"started_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"instance",column:"stopped_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"instance",column:"supervise",type:"boolean",notNull:!0,default:null},{table:"instance",column:"version",type:"text",notNull:!0,default:null},{table:"instance",column:"workers",type:"jsonb",notNull:!0,default:"'[]'::jsonb"},{table:"job_common",column:"blocked",type:"boolean",notNull:!0,default:"false"},{table:"job_common",column:"blocking",type:"boolean",notNull:!0,default:"false"},{table:"job_common",column:"completed_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"job_common",column:"created_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"job_common",column:"data",type:"jsonb",notNull:!1,default:null},{table:"job_common",column:"dead_letter",type:"text",notNull:!1,default:null},{table:"job_common",column:"deletion_seconds",type:"integer",notNull:!0,default:"604800"},{table:"job_common",column:"expire_seconds",type:"integer",notNull:!0,default:"900"},{table:"job_common",column:"group_id",type:"text",notNull:!1,default:null},{table:"job_common",column:"group_tier",type:"text",notNull:!1,default:null},{table:"job_common",column:"heartbeat_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"job_common",column:"heartbeat_seconds",type:"integer",notNull:!1,default:null},{table:"job_common",column:"id",type:"uuid",notNull:!0,default:"gen_random_uuid()"},{table:"job_common",column:"keep_until",type:"timestamp with time zone",notNull:!0,default:"(now() + '336:00:00'::interval)"},{table:"job_common",column:"name",type:"text",notNull:!0,default:null},{table:"job_common",column:"output",type:"jsonb",notNull:!1,default:null},{table:"job_common",column:"pending_dependencies",type:"integer",notNull:!0,default:"0"},{table:"job_common",column:"policy",type:"text",notNull:!1,default:null},{table:"job_common",column:"priority",type:"integer",notNull:!0,default:"0"},{table:"job_common",column:"retry_backoff",type:"boolean",notNull:!0,default:"false"},{table:"job_common",column:"retry_count",type:"integer",notNull:!0,default:"0"},{table:"job_common",column:"retry_delay",type:"integer",notNull:!0,default:"0"},{table:"job_common",column:"retry_delay_max",type:"integer",notNull:!1,default:null},{table:"job_common",column:"retry_limit",type:"integer",notNull:!0,default:"2"},{table:"job_common",column:"singleton_key",type:"text",notNull:!1,default:null},{table:"job_common",column:"singleton_on",type:"timestamp without time zone",notNull:!1,default:null},{table:"job_common",column:"source_created_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"job_common",column:"source_id",type:"uuid",notNull:!1,default:null},{table:"job_common",column:"source_name",type:"text",notNull:!1,default:null},{table:"job_common",column:"source_output",type:"jsonb",notNull:!1,default:null},{table:"job_common",column:"source_retry_count",type:"integer",notNull:!1,default:null},{table:"job_common",column:"source_root_id",type:"uuid",notNull:!1,default:null},{table:"job_common",column:"start_after",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"job_common",column:"started_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"job_common",column:"state",type:"{{schema}}.job_state",notNull:!0,default:"'created'::{{schema}}.job_state"},{table:"job_common",column:"trace_context",type:"jsonb",notNull:!1,default:null},{table:"job_common",column:"upsert_by_key",type:"boolean",notNull:!1,default:null},{table:"job_dependency",column:"child_id",type:"uuid",notNull:!0,default:null},{table:"job_dependency",column:"child_name",type:"text",notNull:!0,default:null},{table:"job_dependency",column:"parent_id",type:"uuid",notNull:!0,default:null},{table:"job_dependency",column:"parent_name",type:"text",notNull:!0,default:null},{table:"job",column:"blocked",type:"boolean",notNull:!0,default:"false"},{table:"job",column:"blocking",type:"boolean",notNull:!0,default:"false"},{table:"job",column:"completed_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"job",column:"created_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"job",column:"data",type:"jsonb",notNull:!1,default:null},{table:"job",column:"dead_letter",type:"text",notNull:!1,default:null},{table:"job",column:"deletion_seconds",type:"integer",notNull:!0,default:"604800"},{table:"job",column:"expire_seconds",type:"integer",notNull:!0,default:"900"},{table:"job",column:"group_id",type:"text",notNull:!1,default:null},{table:"job",column:"group_tier",type:"text",notNull:!1,default:null},{table:"job",column:"heartbeat_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"job",column:"heartbeat_seconds",type:"integer",notNull:!1,default:null},{table:"job",column:"id",type:"uuid",notNull:!0,default:"gen_random_uuid()"},{table:"job",column:"keep_until",type:"timestamp with time zone",notNull:!0,default:"(now() + '336:00:00'::interval)"},{table:"job",column:"name",type:"text",notNull:!0,default:null},{table:"job",column:"output",type:"jsonb",notNull:!1,default:null},{table:"job",column:"pending_dependencies",type:"integer",notNull:!0,default:"0"},{table:"job",column:"policy",type:"text",notNull:!1,default:null},{table:"job",column:"priority",type:"integer",notNull:!0,default:"0"},{table:"job",column:"retry_backoff",type:"boolean",notNull:!0,default:"false"},{table:"job",column:"retry_count",type:"integer",notNull:!0,default:"0"},{table:"job",column:"retry_delay",type:"integer",notNull:!0,default:"0"},{table:"job",column:"retry_delay_max",type:"integer",notNull:!1,default:null},{table:"job",column:"retry_limit",type:"integer",notNull:!0,default:"2"},{table:"job",column:"singleton_key",type:"text",notNull:!1,default:null},{table:"job",column:"singleton_on",type:"timestamp without time zone",notNull:!1,default:null},{table:"job",column:"source_created_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"job",column:"source_id",type:"uuid",notNull:!1,default:null},{table:"job",column:"source_name",type:"text",notNull:!1,default:null},{table:"job",column:"source_output",type:"jsonb",notNull:!1,default:null},{table:"job",column:"source_retry_count",type:"integer",notNull:!1,default:null},{table:"job",column:"source_root_id",type:"uuid",notNull:!1,default:null},{table:"job",column:"start_after",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"job",column:"started_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"job",column:"state",type:"{{schema}}.job_state",notNull:!0,default:"'created'::{{schema}}.job_state"},{table:"job",column:"trace_context",type:"jsonb",notNull:!1,default:null},{table:"job",column:"upsert_by_key",type:"boolean",notNull:!1,default:null},{table:"queue_stats",column:"active_count",type:"integer",notNull:!0,default:"0"},{table:"queue_stats",column:"captured_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"queue_stats",column:"completed_delta",type:"integer",notNull:!1,default:null},{table:"queue_stats",column:"created_delta",type:"integer",notNull:!1,default:null},{table:"queue_stats",column:"deferred_count",type:"integer",notNull:!0,default:"0"},{table:"queue_stats",column:"delta_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"queue_stats",column:"delta_seconds",type:"integer",notNull:!1,default:null},{table:"queue_stats",column:"failed_count",type:"integer",notNull:!0,default:"0"},{table:"queue_stats",column:"failed_delta",type:"integer",notNull:!1,default:null},{table:"queue_stats",column:"id",type:"uuid",notNull:!0,default:"gen_random_uuid()"},{table:"queue_stats",column:"name",type:"text",notNull:!0,default:null},{table:"queue_stats",column:"queued_count",type:"integer",notNull:!0,default:"0"},{table:"queue_stats",column:"ready_count",type:"integer",notNull:!0,default:"0"},{table:"queue_stats",column:"ready_oldest_seconds",type:"integer",notNull:!1,default:null},{table:"queue_stats",column:"run_bins",type:"integer[]",notNull:!1,default:null},{table:"queue_stats",column:"total_count",type:"integer",notNull:!0,default:"0"},{table:"queue_stats",column:"wait_bins",type:"integer[]",notNull:!1,default:null},{table:"queue",column:"active_count",type:"integer",notNull:!0,default:"0"},{table:"queue",column:"blocked_count",type:"integer",notNull:!0,default:"0"},{table:"queue",column:"completed_delta",type:"integer",notNull:!0,default:"0"},{table:"queue",column:"created_delta",type:"integer",notNull:!0,default:"0"},{table:"queue",column:"created_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"queue",column:"dead_letter",type:"text",notNull:!1,default:null},{table:"queue",column:"deferred_count",type:"integer",notNull:!0,default:"0"},{table:"queue",column:"deletion_seconds",type:"integer",notNull:!0,default:null},{table:"queue",column:"delta_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"queue",column:"delta_seconds",type:"integer",notNull:!1,default:null},{table:"queue",column:"expire_seconds",type:"integer",notNull:!0,default:null},{table:"queue",column:"failed_count",type:"integer",notNull:!0,default:"0"},{table:"queue",column:"failed_delta",type:"integer",notNull:!0,default:"0"},{table:"queue",column:"heartbeat_seconds",type:"integer",notNull:!1,default:null},{table:"queue",column:"maintain_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"queue",column:"monitor_claim_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"queue",column:"monitor_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"queue",column:"name",type:"text",notNull:!0,default:null},{table:"queue",column:"notify",type:"boolean",notNull:!0,default:"false"},{table:"queue",column:"partition",type:"boolean",notNull:!0,default:null},{table:"queue",column:"paused_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"queue",column:"policy",type:"text",notNull:!0,default:null},{table:"queue",column:"queued_count",type:"integer",notNull:!0,default:"0"},{table:"queue",column:"ready_count",type:"integer",notNull:!0,default:"0"},{table:"queue",column:"ready_history",type:"integer[]",notNull:!0,default:"'{}'::integer[]"},{table:"queue",column:"ready_oldest_seconds",type:"integer",notNull:!1,default:null},{table:"queue",column:"retained_count",type:"integer",notNull:!1,default:null},{table:"queue",column:"retained_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"queue",column:"retention_seconds",type:"integer",notNull:!0,default:null},{table:"queue",column:"retry_backoff",type:"boolean",notNull:!0,default:null},{table:"queue",column:"retry_delay",type:"integer",notNull:!0,default:null},{table:"queue",column:"retry_delay_max",type:"integer",notNull:!1,default:null},{table:"queue",column:"retry_limit",type:"integer",notNull:!0,default:null},{table:"queue",column:"run_bins",type:"integer[]",notNull:!1,default:null},{table:"queue",column:"singletons_active",type:"text[]",notNull:!1,default:null},{table:"queue",column:"table_name",type:"text",notNull:!0,default:null},{table:"queue",column:"total_count",type:"integer",notNull:!0,default:"0"},{table:"queue",column:"updated_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"queue",column:"wait_bins",type:"integer[]",notNull:!1,default:null},{table:"queue",column:"warning_queued",type:"integer",notNull:!0,default:"0"},{table:"schedule",column:"created_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"schedule",column:"cron",type:"text",notNull:!0,default:null},{table:"schedule",column:"data",type:"jsonb",notNull:!1,default:null},{table:"schedule",column:"key",type:"text",notNull:!0,default:"''::text"},{table:"schedule",column:"kind",type:"text",notNull:!0,default:"'cron'::text"},{table:"schedule",column:"last_job_id",type:"uuid",notNull:!1,default:null},{table:"schedule",column:"name",type:"text",notNull:!0,default:null},{table:"schedule",column:"options",type:"jsonb",notNull:!1,default:null},{table:"schedule",column:"sent_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"schedule",column:"timezone",type:"text",notNull:!1,default:"'UTC'::text"},{table:"schedule",column:"updated_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"subscription",column:"created_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"subscription",column:"event",type:"text",notNull:!0,default:null},{table:"subscription",column:"name",type:"text",notNull:!0,default:null},{table:"subscription",column:"updated_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"version",column:"bam_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"version",column:"cron_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"version",column:"flow_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"version",column:"monitor_backoff_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"version",column:"reindex_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"version",column:"version",type:"integer",notNull:!0,default:null},{table:"warning",column:"created_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"warning",column:"data",type:"jsonb",notNull:!1,default:null},{table:"warning",column:"id",type:"uuid",notNull:!0,default:"gen_random_uuid()"},{table:"warning",column:"message",type:"text",notNull:!0,default:null},{table:"warning",column:"type",type:"text",notNull:!0,default:null}],constraints:[{table:"bam",def:"PRIMARY KEY (id)"},{table:"instance",def:"PRIMARY KEY (id)"},{table:"job_common",def:"CHECK ((NOT ((policy = 'key_strict_fifo'::text) AND (singleton_key IS NULL))))"},{table:"job_common",def:"FOREIGN KEY (dead_letter) REFERENCES {{schema}}.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED"},{table:"job_common",def:"FOREIGN KEY (name) REFERENCES {{schema}}.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED"},{table:"job_common",def:"PRIMARY KEY (name, id)"},{table:"job_dependency",def:"PRIMARY KEY (child_name, child_id, parent_name, parent_id)"},{table:"job",def:"PRIMARY KEY (name, id)"},{table:"queue_stats",def:"PRIMARY KEY (id, captured_on)"},{table:"queue",def:"CHECK ((dead_letter IS DISTINCT FROM name))"},{table:"queue",def:"FOREIGN KEY (dead_letter) REFERENCES {{schema}}.queue(name)"},{table:"queue",def:"PRIMARY KEY (name)"},{table:"schedule",def:"CHECK ((kind = ANY (ARRAY['cron'::text, 'rrule'::text])))"},{table:"schedule",def:"FOREIGN KEY (name) REFERENCES {{schema}}.queue(name) ON DELETE CASCADE"},{table:"schedule",def:"PRIMARY KEY (name, key)"},{table:"subscription",def:"FOREIGN KEY (name) REFERENCES {{schema}}.queue(name) ON DELETE CASCADE"},{table:"subscription",def:"PRIMARY KEY (event, name)"},{table:"version",def:"PRIMARY KEY (version)"},{table:"warning",def:"PRIMARY KEY (id)"}],indexes:[{name:"job_common_i1",table:"job_common",valid:!0,def:"CREATE UNIQUE INDEX job_common_i1 ON {{schema}}.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'created'::{{schema}}.job_state) AND (policy = 'short'::text))"},{name:"job_common_i10",table:"job_common",valid:!0,def:"CREATE INDEX job_common_i10 ON {{schema}}.job_common USING btree (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE ((state < 'active'::{{schema}}.job_state) AND (NOT blocked) AND (policy = 'key_strict_fifo'::text))"},{name:"job_common_i11",table:"job_common",valid:!0,def:"CREATE INDEX job_common_i11 ON {{schema}}.job_common USING btree (name, priority DESC, created_on, start_after) WHERE ((state < 'active'::{{schema}}.job_state) AND (NOT blocked))"},{name:"job_common_i12",table:"job_common",valid:!0,def:"CREATE INDEX job_common_i12 ON {{schema}}.job_common USING btree (source_root_id) WHERE (source_root_id IS NOT NULL)"},{name:"job_common_i13",table:"job_common",valid:!0,def:"CREATE UNIQUE INDEX job_common_i13 ON {{schema}}.job_common USING btree (name, singleton_key) WHERE ((state = 'created'::{{schema}}.job_state) AND upsert_by_key)"},{name:"job_common_i14",table:"job_common",valid:!0,def:"CREATE INDEX job_common_i14 ON {{schema}}.job_common USING btree (name, state, blocked, start_after) WHERE (state = ANY (ARRAY['created'::{{schema}}.job_state, 'retry'::{{schema}}.job_state, 'active'::{{schema}}.job_state, 'failed'::{{schema}}.job_state]))"},{name:"job_common_i15",table:"job_common",valid:!0,def:"CREATE INDEX job_common_i15 ON {{schema}}.job_common USING btree (name, created_on)"},{name:"job_common_i16",table:"job_common",valid:!0,def:"CREATE INDEX job_common_i16 ON {{schema}}.job_common USING btree (name, completed_on) WHERE (completed_on IS NOT NULL)"},{name:"job_common_i17",table:"job_common",valid:!0,def:"CREATE INDEX job_common_i17 ON {{schema}}.job_common USING btree (name, singleton_key, created_on) WHERE ((state < 'active'::{{schema}}.job_state) AND (singleton_key IS NOT NULL))"},{name:"job_common_i2",table:"job_common",valid:!0,def:"CREATE UNIQUE INDEX job_common_i2 ON {{schema}}.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'active'::{{schema}}.job_state) AND (policy = 'singleton'::text))"},{name:"job_common_i3",table:"job_common",valid:!0,def:"CREATE UNIQUE INDEX job_common_i3 ON {{schema}}.job_common USING btree (name, state, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::{{schema}}.job_state) AND (policy = 'stately'::text))"},{name:"job_common_i4",table:"job_common",valid:!0,def:"CREATE UNIQUE INDEX job_common_i4 ON {{schema}}.job_common USING btree (name, singleton_on, COALESCE(singleton_key, ''::text)) WHERE ((state <> 'cancelled'::{{schema}}.job_state) AND (singleton_on IS NOT NULL))"},{name:"job_common_i6",table:"job_common",valid:!0,def:"CREATE UNIQUE INDEX job_common_i6 ON {{schema}}.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::{{schema}}.job_state) AND (policy = 'exclusive'::text))"},{name:"job_common_i7",table:"job_common",valid:!0,def:"CREATE INDEX job_common_i7 ON {{schema}}.job_common USING btree (name, group_id) WHERE ((state = 'active'::{{schema}}.job_state) AND (group_id IS NOT NULL))"},{name:"job_common_i8",table:"job_common",valid:!0,def:"CREATE UNIQUE INDEX job_common_i8 ON {{schema}}.job_common USING btree (name, singleton_key) WHERE ((state = ANY (ARRAY['active'::{{schema}}.job_state, 'retry'::{{schema}}.job_state, 'failed'::{{schema}}.job_state])) AND (policy = 'key_strict_fifo'::text))"},{name:"job_common_i9",table:"job_common",valid:!0,def:"CREATE INDEX job_common_i9 ON {{schema}}.job_common USING btree (name, id) WHERE (blocking AND (state = 'completed'::{{schema}}.job_state))"},{name:"job_dep_parent_idx",table:"job_dependency",valid:!0,def:"CREATE INDEX job_dep_parent_idx ON {{schema}}.job_dependency USING btree (parent_name, parent_id)"},{name:"queue_stats_i1",table:"queue_stats",valid:!0,def:"CREATE INDEX queue_stats_i1 ON ONLY {{schema}}.queue_stats USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count)"},{name:"warning_i1",table:"warning",valid:!0,def:"CREATE INDEX warning_i1 ON {{schema}}.warning USING btree (created_on DESC)"}],functions:[{name:"create_queue",def:`CREATE OR REPLACE FUNCTION {{schema}}.create_queue(queue_name text, options jsonb)
 RETURNS void
 LANGUAGE plpgsql
AS $function$
    DECLARE
      tablename varchar := CASE WHEN options->>'partition' = 'true'
                            THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
                            ELSE 'job_common'
                            END;
      queue_created_on timestamptz;
    BEGIN

      WITH q as (
        INSERT INTO {{schema}}.queue (
          name,
          policy,
          retry_limit,
          retry_delay,
          retry_backoff,
          retry_delay_max,
          expire_seconds,
          retention_seconds,
          deletion_seconds,
          warning_queued,
          dead_letter,
          partition,
          table_name,
          heartbeat_seconds,
          notify,
          created_on,
          updated_on
        )
        VALUES (
          queue_name,
          options->>'policy',
          COALESCE((options->>'retryLimit')::int, 2),
          COALESCE((options->>'retryDelay')::int, 0),
          COALESCE((options->>'retryBackoff')::bool, false),
          (options->>'retryDelayMax')::int,
          COALESCE((options->>'expireInSeconds')::int, 900),
          COALESCE((options->>'retentionSeconds')::int, 1209600),
          COALESCE((options->>'deleteAfterSeconds')::int, 604800),
          COALESCE((options->>'warningQueueSize')::int, 0),
          options->>'deadLetter',
          COALESCE((options->>'partition')::bool, false),
          tablename,
          (options->>'heartbeatSeconds')::int,
          COALESCE((options->>'notify')::bool, false),
          {{schema}}.job_now(),
          {{schema}}.job_now()
        )
        ON CONFLICT DO NOTHING
        RETURNING created_on
      )
      SELECT created_on into queue_created_on from q;

      IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
        RETURN;
      END IF;

      EXECUTE format('CREATE TABLE {{schema}}.%I (LIKE {{schema}}.job INCLUDING DEFAULTS)', tablename);

      EXECUTE {{schema}}.job_table_format($cmd$ALTER TABLE {{schema}}.job ADD PRIMARY KEY (name, id)$cmd$, tablename);
      EXECUTE {{schema}}.job_table_format($cmd$ALTER TABLE {{schema}}.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES {{schema}}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
      EXECUTE {{schema}}.job_table_format($cmd$ALTER TABLE {{schema}}.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES {{schema}}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);

      EXECUTE {{schema}}.job_table_format($cmd$CREATE INDEX job_i11 ON {{schema}}.job (name, priority DESC, created_on, start_after) WHERE state < 'active' AND NOT blocked$cmd$, tablename);
      EXECUTE {{schema}}.job_table_format($cmd$CREATE UNIQUE INDEX job_i4 ON {{schema}}.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> 'cancelled' AND singleton_on IS NOT NULL$cmd$, tablename);
      EXECUTE {{schema}}.job_table_format($cmd$CREATE INDEX job_i7 ON {{schema}}.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL$cmd$, tablename);
      EXECUTE {{schema}}.job_table_format($cmd$CREATE INDEX job_i9 ON {{schema}}.job (name, id) WHERE blocking AND state = 'completed'$cmd$, tablename);
      EXECUTE {{schema}}.job_table_format($cmd$CREATE INDEX job_i12 ON {{schema}}.job (source_root_id) WHERE source_root_id IS NOT NULL$cmd$, tablename);
      EXECUTE {{schema}}.job_table_format($cmd$CREATE UNIQUE INDEX job_i13 ON {{schema}}.job (name, singleton_key) WHERE state = 'created' AND upsert_by_key$cmd$, tablename);
      EXECUTE {{schema}}.job_table_format($cmd$CREATE INDEX job_i14 ON {{schema}}.job (name, state, blocked, start_after) WHERE state IN ('created', 'retry', 'active', 'failed')$cmd$, tablename);
      EXECUTE {{schema}}.job_table_format($cmd$CREATE INDEX job_i15 ON {{schema}}.job (name, created_on)$cmd$, tablename);
      EXECUTE {{schema}}.job_table_format($cmd$CREATE INDEX job_i16 ON {{schema}}.job (name, completed_on) WHERE completed_on IS NOT NULL$cmd$, tablename);
      EXECUTE {{schema}}.job_table_format($cmd$CREATE INDEX job_i17 ON {{schema}}.job (name, singleton_key, created_on) WHERE state < 'active' AND singleton_key IS NOT NULL$cmd$, tablename);

      IF options->>'policy' = 'short' THEN
        EXECUTE {{schema}}.job_table_format($cmd$CREATE UNIQUE INDEX job_i1 ON {{schema}}.job (name, COALESCE(singleton_key, '')) WHERE state = 'created' AND policy = 'short'$cmd$, tablename);
      ELSIF options->>'policy' = 'singleton' THEN
        EXECUTE {{schema}}.job_table_format($cmd$CREATE UNIQUE INDEX job_i2 ON {{schema}}.job (name, COALESCE(singleton_key, '')) WHERE state = 'active' AND policy = 'singleton'$cmd$, tablename);
      ELSIF options->>'policy' = 'stately' THEN
        EXECUTE {{schema}}.job_table_format($cmd$CREATE UNIQUE INDEX job_i3 ON {{schema}}.job (name, state, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'stately'$cmd$, tablename);
      ELSIF options->>'policy' = 'exclusive' THEN
        EXECUTE {{schema}}.job_table_format($cmd$CREATE UNIQUE INDEX job_i6 ON {{schema}}.job (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'$cmd$, tablename);
      ELSIF options->>'policy' = 'key_strict_fifo' THEN
        EXECUTE {{schema}}.job_table_format($cmd$CREATE UNIQUE INDEX job_i8 ON {{schema}}.job (name, singleton_key) WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE {{schema}}.job_table_format($cmd$CREATE INDEX job_i10 ON {{schema}}.job (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE state < 'active' AND NOT blocked AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE {{schema}}.job_table_format($cmd$ALTER TABLE {{schema}}.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))$cmd$, tablename);
      END IF;

      EXECUTE format('ALTER TABLE {{schema}}.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
      EXECUTE format('ALTER TABLE {{schema}}.job ATTACH PARTITION {{schema}}.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $function$
`},{name:"delete_queue",def:`CREATE OR REPLACE FUNCTION {{schema}}.delete_queue(queue_name text)
 RETURNS void
 LANGUAGE plpgsql
AS $function$
    DECLARE
      v_table varchar;
      v_partition bool;
    BEGIN
      
      SELECT table_name, partition
      FROM {{schema}}.queue
      WHERE name = queue_name
      INTO v_table, v_partition;

      IF v_partition THEN
        EXECUTE format('DROP TABLE IF EXISTS {{schema}}.%I', v_table);
      ELSE
        EXECUTE format('DELETE FROM {{schema}}.%I WHERE name = %L', v_table, queue_name);
      END IF;
    
      DELETE FROM {{schema}}.queue WHERE name = queue_name;
    END;
    $function$
`},{name:"job_now",def:`CREATE OR REPLACE FUNCTION {{schema}}.job_now()
 RETURNS timestamp with time zone
 LANGUAGE sql
 STABLE
AS $function$
      SELECT pg_catalog.now();
    $function$
`},{name:"job_table_format",def:`CREATE OR REPLACE FUNCTION {{schema}}.job_table_format(command text, table_name text)
 RETURNS text
 LANGUAGE sql
 IMMUTABLE
AS $function$
      SELECT format(
        regexp_replace(
          regexp_replace(command, '\\.job\\y', '.%1$I', 'g'),
          '\\yjob_i(\\d+)', '%1$s_i\\1', 'g'
        ),
        table_name
      );
    $function$
`},{name:"job_table_run",def:`CREATE OR REPLACE FUNCTION {{schema}}.job_table_run(command text, tbl_name text DEFAULT NULL::text, queue_name text DEFAULT NULL::text)
 RETURNS void
 LANGUAGE plpgsql
AS $function$
    DECLARE
      tbl RECORD;
    BEGIN
      IF queue_name IS NOT NULL THEN
        SELECT table_name INTO tbl_name FROM {{schema}}.queue WHERE name = queue_name;
      END IF;

      IF tbl_name IS NOT NULL THEN
        EXECUTE {{schema}}.job_table_format(command, tbl_name);
        RETURN;
      END IF;

      EXECUTE {{schema}}.job_table_format(command, 'job_common');

      FOR tbl IN SELECT table_name FROM {{schema}}.queue WHERE partition = true
      LOOP
        EXECUTE {{schema}}.job_table_format(command, tbl.table_name);
      END LOOP;
    END;
    $function$
`},{name:"job_table_run_async",def:`CREATE OR REPLACE FUNCTION {{schema}}.job_table_run_async(command_name text, version integer, command text, tbl_name text DEFAULT NULL::text, queue_name text DEFAULT NULL::text)
 RETURNS void
 LANGUAGE plpgsql
AS $function$
    BEGIN
      IF queue_name IS NOT NULL THEN
        SELECT table_name INTO tbl_name FROM {{schema}}.queue WHERE name = queue_name;
      END IF;

      IF tbl_name IS NOT NULL THEN
        INSERT INTO {{schema}}.bam (name, version, status, queue, table_name, command)
        VALUES (
          command_name,
          version,
          'pending',
          queue_name,
          tbl_name,
          {{schema}}.job_table_format(command, tbl_name)
        );
        RETURN;
      END IF;

      INSERT INTO {{schema}}.bam (name, version, status, queue, table_name, command)
      SELECT
        command_name,
        version,
        'pending',
        NULL,
        'job_common',
        {{schema}}.job_table_format(command, 'job_common')
      UNION ALL
      SELECT
        command_name,
        version,
        'pending',
        queue.name,
        queue.table_name,
        {{schema}}.job_table_format(command, queue.table_name)
      FROM {{schema}}.queue
      WHERE partition = true;
    END;
    $function$
`}],enum:["created","retry","active","completed","cancelled","failed"]},nonPartitioned:{tables:["bam","instance","job","job_dependency","queue","queue_stats","schedule","subscription","version","warning"],columns:[{table:"bam",column:"command",type:"text",notNull:!0,default:null},{table:"bam",column:"completed_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"bam",column:"created_on",type:"timestamp with time zone",notNull:!0,default:"clock_timestamp()"},{table:"bam",column:"error",type:"text",notNull:!1,default:null},{table:"bam",column:"id",type:"uuid",notNull:!0,default:"gen_random_uuid()"},{table:"bam",column:"name",type:"text",notNull:!0,default:null},{table:"bam",column:"queue",type:"text",notNull:!1,default:null},{table:"bam",column:"started_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"bam",column:"status",type:"text",notNull:!0,default:"'pending'::text"},{table:"bam",column:"table_name",type:"text",notNull:!0,default:null},{table:"bam",column:"version",type:"integer",notNull:!0,default:null},{table:"instance",column:"application_name",type:"text",notNull:!1,default:null},{table:"instance",column:"config",type:"jsonb",notNull:!0,default:"'{}'::jsonb"},{table:"instance",column:"crash_restarts",type:"integer",notNull:!0,default:"0"},{table:"instance",column:"crash_restarts_since",type:"timestamp with time zone",notNull:!1,default:null},{table:"instance",column:"heartbeat_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"instance",column:"heartbeat_seconds",type:"integer",notNull:!0,default:null},{table:"instance",column:"host",type:"text",notNull:!0,default:null},{table:"instance",column:"id",type:"uuid",notNull:!0,default:null},{table:"instance",column:"metrics",type:"jsonb",notNull:!1,default:null},{table:"instance",column:"migrate",type:"boolean",notNull:!0,default:null},{table:"instance",column:"name",type:"text",notNull:!1,default:null},{table:"instance",column:"node_version",type:"text",notNull:!0,default:null},{table:"instance",column:"persist_queue_stats",type:"boolean",notNull:!0,default:null},{table:"instance",column:"persist_warnings",type:"boolean",notNull:!0,default:null},{table:"instance",column:"pid",type:"integer",notNull:!0,default:null},{table:"instance",column:"pool_idle",type:"integer",notNull:!1,default:null},{table:"instance",column:"pool_max",type:"integer",notNull:!1,default:null},{table:"instance",column:"pool_total",type:"integer",notNull:!1,default:null},{table:"instance",column:"pool_waiting",type:"integer",notNull:!1,default:null},{table:"instance",column:"schedule",type:"boolean",notNull:!0,default:null},{table:"instance",column:"started_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"instance",column:"stopped_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"instance",column:"supervise",type:"boolean",notNull:!0,default:null},{table:"instance",column:"version",type:"text",notNull:!0,default:null},{table:"instance",column:"workers",type:"jsonb",notNull:!0,default:"'[]'::jsonb"},{table:"job_dependency",column:"child_id",type:"uuid",notNull:!0,default:null},{table:"job_dependency",column:"child_name",type:"text",notNull:!0,default:null},{table:"job_dependency",column:"parent_id",type:"uuid",notNull:!0,default:null},{table:"job_dependency",column:"parent_name",type:"text",notNull:!0,default:null},{table:"job",column:"blocked",type:"boolean",notNull:!0,default:"false"},{table:"job",column:"blocking",type:"boolean",notNull:!0,default:"false"},{table:"job",column:"completed_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"job",column:"created_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"job",column:"data",type:"jsonb",notNull:!1,default:null},{table:"job",column:"dead_letter",type:"text",notNull:!1,default:null},{table:"job",column:"deletion_seconds",type:"integer",notNull:!0,default:"604800"},{table:"job",column:"expire_seconds",type:"integer",notNull:!0,default:"900"},{table:"job",column:"group_id",type:"text",notNull:!1,default:null},{table:"job",column:"group_tier",type:"text",notNull:!1,default:null},{table:"job",column:"heartbeat_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"job",column:"heartbeat_seconds",type:"integer",notNull:!1,default:null},{table:"job",column:"id",type:"uuid",notNull:!0,default:"gen_random_uuid()"},{table:"job",column:"keep_until",type:"timestamp with time zone",notNull:!0,default:"(now() + '336:00:00'::interval)"},{table:"job",column:"name",type:"text",notNull:!0,default:null},{table:"job",column:"output",type:"jsonb",notNull:!1,default:null},{table:"job",column:"pending_dependencies",type:"integer",notNull:!0,default:"0"},{table:"job",column:"policy",type:"text",notNull:!1,default:null},{table:"job",column:"priority",type:"integer",notNull:!0,default:"0"},{table:"job",column:"retry_backoff",type:"boolean",notNull:!0,default:"false"},{table:"job",column:"retry_count",type:"integer",notNull:!0,default:"0"},{table:"job",column:"retry_delay",type:"integer",notNull:!0,default:"0"},{table:"job",column:"retry_delay_max",type:"integer",notNull:!1,default:null},{table:"job",column:"retry_limit",type:"integer",notNull:!0,default:"2"},{table:"job",column:"singleton_key",type:"text",notNull:!1,default:null},{table:"job",column:"singleton_on",type:"timestamp without time zone",notNull:!1,default:null},{table:"job",column:"source_created_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"job",column:"source_id",type:"uuid",notNull:!1,default:null},{table:"job",column:"source_name",type:"text",notNull:!1,default:null},{table:"job",column:"source_output",type:"jsonb",notNull:!1,default:null},{table:"job",column:"source_retry_count",type:"integer",notNull:!1,default:null},{table:"job",column:"source_root_id",type:"uuid",notNull:!1,default:null},{table:"job",column:"start_after",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"job",column:"started_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"job",column:"state",type:"{{schema}}.job_state",notNull:!0,default:"'created'::{{schema}}.job_state"},{table:"job",column:"trace_context",type:"jsonb",notNull:!1,default:null},{table:"job",column:"upsert_by_key",type:"boolean",notNull:!1,default:null},{table:"queue_stats",column:"active_count",type:"integer",notNull:!0,default:"0"},{table:"queue_stats",column:"captured_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"queue_stats",column:"completed_delta",type:"integer",notNull:!1,default:null},{table:"queue_stats",column:"created_delta",type:"integer",notNull:!1,default:null},{table:"queue_stats",column:"deferred_count",type:"integer",notNull:!0,default:"0"},{table:"queue_stats",column:"delta_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"queue_stats",column:"delta_seconds",type:"integer",notNull:!1,default:null},{table:"queue_stats",column:"failed_count",type:"integer",notNull:!0,default:"0"},{table:"queue_stats",column:"failed_delta",type:"integer",notNull:!1,default:null},{table:"queue_stats",column:"id",type:"uuid",notNull:!0,default:"gen_random_uuid()"},{table:"queue_stats",column:"name",type:"text",notNull:!0,default:null},{table:"queue_stats",column:"queued_count",type:"integer",notNull:!0,default:"0"},{table:"queue_stats",column:"ready_count",type:"integer",notNull:!0,default:"0"},{table:"queue_stats",column:"ready_oldest_seconds",type:"integer",notNull:!1,default:null},{table:"queue_stats",column:"run_bins",type:"integer[]",notNull:!1,default:null},{table:"queue_stats",column:"total_count",type:"integer",notNull:!0,default:"0"},{table:"queue_stats",column:"wait_bins",type:"integer[]",notNull:!1,default:null},{table:"queue",column:"active_count",type:"integer",notNull:!0,default:"0"},{table:"queue",column:"blocked_count",type:"integer",notNull:!0,default:"0"},{table:"queue",column:"completed_delta",type:"integer",notNull:!0,default:"0"},{table:"queue",column:"created_delta",type:"integer",notNull:!0,default:"0"},{table:"queue",column:"created_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"queue",column:"dead_letter",type:"text",notNull:!1,default:null},{table:"queue",column:"deferred_count",type:"integer",notNull:!0,default:"0"},{table:"queue",column:"deletion_seconds",type:"integer",notNull:!0,default:null},{table:"queue",column:"delta_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"queue",column:"delta_seconds",type:"integer",notNull:!1,default:null},{table:"queue",column:"expire_seconds",type:"integer",notNull:!0,default:null},{table:"queue",column:"failed_count",type:"integer",notNull:!0,default:"0"},{table:"queue",column:"failed_delta",type:"integer",notNull:!0,default:"0"},{table:"queue",column:"heartbeat_seconds",type:"integer",notNull:!1,default:null},{table:"queue",column:"maintain_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"queue",column:"monitor_claim_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"queue",column:"monitor_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"queue",column:"name",type:"text",notNull:!0,default:null},{table:"queue",column:"notify",type:"boolean",notNull:!0,default:"false"},{table:"queue",column:"partition",type:"boolean",notNull:!0,default:null},{table:"queue",column:"paused_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"queue",column:"policy",type:"text",notNull:!0,default:null},{table:"queue",column:"queued_count",type:"integer",notNull:!0,default:"0"},{table:"queue",column:"ready_count",type:"integer",notNull:!0,default:"0"},{table:"queue",column:"ready_history",type:"integer[]",notNull:!0,default:"'{}'::integer[]"},{table:"queue",column:"ready_oldest_seconds",type:"integer",notNull:!1,default:null},{table:"queue",column:"retained_count",type:"integer",notNull:!1,default:null},{table:"queue",column:"retained_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"queue",column:"retention_seconds",type:"integer",notNull:!0,default:null},{table:"queue",column:"retry_backoff",type:"boolean",notNull:!0,default:null},{table:"queue",column:"retry_delay",type:"integer",notNull:!0,default:null},{table:"queue",column:"retry_delay_max",type:"integer",notNull:!1,default:null},{table:"queue",column:"retry_limit",type:"integer",notNull:!0,default:null},{table:"queue",column:"run_bins",type:"integer[]",notNull:!1,default:null},{table:"queue",column:"singletons_active",type:"text[]",notNull:!1,default:null},{table:"queue",column:"table_name",type:"text",notNull:!0,default:null},{table:"queue",column:"total_count",type:"integer",notNull:!0,default:"0"},{table:"queue",column:"updated_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"queue",column:"wait_bins",type:"integer[]",notNull:!1,default:null},{table:"queue",column:"warning_queued",type:"integer",notNull:!0,default:"0"},{table:"schedule",column:"created_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"schedule",column:"cron",type:"text",notNull:!0,default:null},{table:"schedule",column:"data",type:"jsonb",notNull:!1,default:null},{table:"schedule",column:"key",type:"text",notNull:!0,default:"''::text"},{table:"schedule",column:"kind",type:"text",notNull:!0,default:"'cron'::text"},{table:"schedule",column:"last_job_id",type:"uuid",notNull:!1,default:null},{table:"schedule",column:"name",type:"text",notNull:!0,default:null},{table:"schedule",column:"options",type:"jsonb",notNull:!1,default:null},{table:"schedule",column:"sent_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"schedule",column:"timezone",type:"text",notNull:!1,default:"'UTC'::text"},{table:"schedule",column:"updated_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"subscription",column:"created_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"subscription",column:"event",type:"text",notNull:!0,default:null},{table:"subscription",column:"name",type:"text",notNull:!0,default:null},{table:"subscription",column:"updated_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"version",column:"bam_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"version",column:"cron_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"version",column:"flow_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"version",column:"monitor_backoff_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"version",column:"reindex_on",type:"timestamp with time zone",notNull:!1,default:null},{table:"version",column:"version",type:"integer",notNull:!0,default:null},{table:"warning",column:"created_on",type:"timestamp with time zone",notNull:!0,default:"now()"},{table:"warning",column:"data",type:"jsonb",notNull:!1,default:null},{table:"warning",column:"id",type:"uuid",notNull:!0,default:"gen_random_uuid()"},{table:"warning",column:"message",type:"text",notNull:!0,default:null},{table:"warning",column:"type",type:"text",notNull:!0,default:null}],constraints:[{table:"bam",def:"PRIMARY KEY (id)"},{table:"instance",def:"PRIMARY KEY (id)"},{table:"job_dependency",def:"PRIMARY KEY (child_name, child_id, parent_name, parent_id)"},{table:"job",def:"CHECK ((NOT ((policy = 'key_strict_fifo'::text) AND (singleton_key IS NULL))))"},{table:"job",def:"FOREIGN KEY (dead_letter) REFERENCES {{schema}}.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED"},{table:"job",def:"FOREIGN KEY (name) REFERENCES {{schema}}.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED"},{table:"job",def:"PRIMARY KEY (name, id)"},{table:"queue_stats",def:"PRIMARY KEY (id)"},{table:"queue",def:"CHECK ((dead_letter IS DISTINCT FROM name))"},{table:"queue",def:"FOREIGN KEY (dead_letter) REFERENCES {{schema}}.queue(name)"},{table:"queue",def:"PRIMARY KEY (name)"},{table:"schedule",def:"CHECK ((kind = ANY (ARRAY['cron'::text, 'rrule'::text])))"},{table:"schedule",def:"FOREIGN KEY (name) REFERENCES {{schema}}.queue(name) ON DELETE CASCADE"},{table:"schedule",def:"PRIMARY KEY (name, key)"},{table:"subscription",def:"FOREIGN KEY (name) REFERENCES {{schema}}.queue(name) ON DELETE CASCADE"},{table:"subscription",def:"PRIMARY KEY (event, name)"},{table:"version",def:"PRIMARY KEY (version)"},{table:"warning",def:"PRIMARY KEY (id)"}],indexes:[{name:"job_dep_parent_idx",table:"job_dependency",valid:!0,def:"CREATE INDEX job_dep_parent_idx ON {{schema}}.job_dependency USING btree (parent_name, parent_id)"},{name:"job_i1",table:"job",valid:!0,def:"CREATE UNIQUE INDEX job_i1 ON {{schema}}.job USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'created'::{{schema}}.job_state) AND (policy = 'short'::text))"},{name:"job_i10",table:"job",valid:!0,def:"CREATE INDEX job_i10 ON {{schema}}.job USING btree (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE ((state < 'active'::{{schema}}.job_state) AND (NOT blocked) AND (policy = 'key_strict_fifo'::text))"},{name:"job_i11",table:"job",valid:!0,def:"CREATE INDEX job_i11 ON {{schema}}.job USING btree (name, priority DESC, created_on, start_after) WHERE ((state < 'active'::{{schema}}.job_state) AND (NOT blocked))"},{name:"job_i12",table:"job",valid:!0,def:"CREATE INDEX job_i12 ON {{schema}}.job USING btree (source_root_id) WHERE (source_root_id IS NOT NULL)"},{name:"job_i13",table:"job",valid:!0,def:"CREATE UNIQUE INDEX job_i13 ON {{schema}}.job USING btree (name, singleton_key) WHERE ((state = 'created'::{{schema}}.job_state) AND upsert_by_key)"},{name:"job_i14",table:"job",valid:!0,def:"CREATE INDEX job_i14 ON {{schema}}.job USING btree (name, state, blocked, start_after) WHERE (state = ANY (ARRAY['created'::{{schema}}.job_state, 'retry'::{{schema}}.job_state, 'active'::{{schema}}.job_state, 'failed'::{{schema}}.job_state]))"},{name:"job_i15",table:"job",valid:!0,def:"CREATE INDEX job_i15 ON {{schema}}.job USING btree (name, created_on)"},{name:"job_i16",table:"job",valid:!0,def:"CREATE INDEX job_i16 ON {{schema}}.job USING btree (name, completed_on) WHERE (completed_on IS NOT NULL)"},{name:"job_i17",table:"job",valid:!0,def:"CREATE INDEX job_i17 ON {{schema}}.job USING btree (name, singleton_key, created_on) WHERE ((state < 'active'::{{schema}}.job_state) AND (singleton_key IS NOT NULL))"},{name:"job_i2",table:"job",valid:!0,def:"CREATE UNIQUE INDEX job_i2 ON {{schema}}.job USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'active'::{{schema}}.job_state) AND (policy = 'singleton'::text))"},{name:"job_i3",table:"job",valid:!0,def:"CREATE UNIQUE INDEX job_i3 ON {{schema}}.job USING btree (name, state, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::{{schema}}.job_state) AND (policy = 'stately'::text))"},{name:"job_i4",table:"job",valid:!0,def:"CREATE UNIQUE INDEX job_i4 ON {{schema}}.job USING btree (name, singleton_on, COALESCE(singleton_key, ''::text)) WHERE ((state <> 'cancelled'::{{schema}}.job_state) AND (singleton_on IS NOT NULL))"},{name:"job_i6",table:"job",valid:!0,def:"CREATE UNIQUE INDEX job_i6 ON {{schema}}.job USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::{{schema}}.job_state) AND (policy = 'exclusive'::text))"},{name:"job_i7",table:"job",valid:!0,def:"CREATE INDEX job_i7 ON {{schema}}.job USING btree (name, group_id) WHERE ((state = 'active'::{{schema}}.job_state) AND (group_id IS NOT NULL))"},{name:"job_i8",table:"job",valid:!0,def:"CREATE UNIQUE INDEX job_i8 ON {{schema}}.job USING btree (name, singleton_key) WHERE ((state = ANY (ARRAY['active'::{{schema}}.job_state, 'retry'::{{schema}}.job_state, 'failed'::{{schema}}.job_state])) AND (policy = 'key_strict_fifo'::text))"},{name:"job_i9",table:"job",valid:!0,def:"CREATE INDEX job_i9 ON {{schema}}.job USING btree (name, id) WHERE (blocking AND (state = 'completed'::{{schema}}.job_state))"},{name:"queue_stats_i1",table:"queue_stats",valid:!0,def:"CREATE INDEX queue_stats_i1 ON {{schema}}.queue_stats USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count)"},{name:"queue_stats_i2",table:"queue_stats",valid:!0,def:"CREATE INDEX queue_stats_i2 ON {{schema}}.queue_stats USING btree (captured_on, id)"},{name:"warning_i1",table:"warning",valid:!0,def:"CREATE INDEX warning_i1 ON {{schema}}.warning USING btree (created_on DESC)"}],functions:[{name:"create_queue",def:`CREATE OR REPLACE FUNCTION {{schema}}.create_queue(queue_name text, options jsonb)
 RETURNS void
 LANGUAGE plpgsql
AS $function$
      BEGIN
        INSERT INTO {{schema}}.queue (
          name,
          policy,
          retry_limit,
          retry_delay,
          retry_backoff,
          retry_delay_max,
          expire_seconds,
          retention_seconds,
          deletion_seconds,
          warning_queued,
          dead_letter,
          partition,
          table_name,
          heartbeat_seconds,
          created_on,
          updated_on
        )
        VALUES (
          queue_name,
          options->>'policy',
          COALESCE((options->>'retryLimit')::int, 2),
          COALESCE((options->>'retryDelay')::int, 0),
          COALESCE((options->>'retryBackoff')::bool, false),
          (options->>'retryDelayMax')::int,
          COALESCE((options->>'expireInSeconds')::int, 900),
          COALESCE((options->>'retentionSeconds')::int, 1209600),
          COALESCE((options->>'deleteAfterSeconds')::int, 604800),
          COALESCE((options->>'warningQueueSize')::int, 0),
          options->>'deadLetter',
          false,
          'job',
          (options->>'heartbeatSeconds')::int,
          {{schema}}.job_now(),
          {{schema}}.job_now()
        )
        ON CONFLICT DO NOTHING;
      END;
      $function$
`},{name:"delete_queue",def:`CREATE OR REPLACE FUNCTION {{schema}}.delete_queue(queue_name text)
 RETURNS void
 LANGUAGE plpgsql
AS $function$
    BEGIN
      DELETE FROM {{schema}}.job WHERE name = queue_name;
      DELETE FROM {{schema}}.queue WHERE name = queue_name;
    END;
    $function$
`},{name:"job_now",def:`CREATE OR REPLACE FUNCTION {{schema}}.job_now()
 RETURNS timestamp with time zone
 LANGUAGE sql
 STABLE
AS $function$
      SELECT pg_catalog.now();
    $function$
`}],enum:["created","retry","active","completed","cancelled","failed"]}};var he={divisionByZero:"22012",lockNotAvailable:"55P03",foreignKeyViolation:"23503",undefinedTable:"42P01",checkViolation:"23514"},fe="pgboss",Ka="division by zero",Va="already exists",Y=/'/g,jd=900,Ud=3600*24*14,xd=3600*24*7,Ga=3600*24,kd=300,$=Object.freeze({created:"created",retry:"retry",active:"active",completed:"completed",cancelled:"cancelled",failed:"failed"}),R=Object.freeze({standard:"standard",short:"short",singleton:"singleton",stately:"stately",exclusive:"exclusive",key_strict_fifo:"key_strict_fifo"}),Q=Object.freeze({cron:"cron",rrule:"rrule"}),Le=Object.freeze({skip:"skip",once:"once"}),Ce=Object.freeze({minute:"minute",second:"second"}),v={expire_seconds:jd,retention_seconds:Ud,deletion_seconds:xd,retry_limit:2,retry_delay:0,warning_queued:0,retry_backoff:!1,partition:!1},Za=`state IN ('${$.created}', '${$.retry}', '${$.active}', '${$.failed}')`,Ke=`state IN ('${$.completed}', '${$.cancelled}')`,pe="job",j="job_common",er="SELECT version() AS version";function Tt(e,t){let n=t.flatMap(a=>a.split(";")).map(a=>a.trim().replace(/\s+/g," ")).filter(Boolean).map(a=>{let r=a.match(/^ALTER TABLE \S+ ADD PRIMARY KEY (\(.+\))$/i);if(r)return`PRIMARY KEY ${r[1]}`;if(r=a.match(/^ALTER TABLE \S+ ADD CONSTRAINT (\S+) (.+)$/i),r)return`CONSTRAINT ${r[1]} ${r[2]}`;if(r=a.match(/^CREATE (UNIQUE )?INDEX (?:IF NOT EXISTS )?(\S+) ON \S+ (\(.+)$/i),r)return(0,ze.default)(!/\bINCLUDE\s*\(/i.test(r[3]),`inlineIntoCreateTable: covering index ${r[2]} has no inline form`),`${r[1]??""}INDEX ${r[2]} ${r[3]}`;throw new Error(`inlineIntoCreateTable: cannot inline: ${a}`)}),o=e.lastIndexOf(")");return(0,ze.default)(o>0,"inlineIntoCreateTable: no column list to extend"),`${e.slice(0,o).trimEnd()},
      ${n.join(`,
      `)}
    ${e.slice(o)}`}function Ln(e,t,n){let o=n?.noTablePartitioning??!1,a=n?.noDeferrableConstraints??!1,r=n?.noAdvisoryLocks??!1,i=n?.noCoveringIndexes??!1;if((n?.inlineTableIndexes??!1)&&o)return ee(e,vd(e,t,{createSchema:n?.createSchema,noDeferrable:a,noCovering:i}),void 0,r);let l=[n?.createSchema?tr(e):"",nr(e),St(e),sr(e),lr(e),ur(e),cr(e),dr(e),o?"":Md(e),o?"":Hd(e),o?"":Xd(e),kr(e,o),At(e),o?qr(e,a,i):Wd(e),Er(e),_r(e),Si(e,o),yi(e,i),o?Ai(e):"",o?"":to(e),mr(e),Ur(e),xr(e),Fr(e,o),Mr(e,o),Ui(e,t)];return ee(e,l,void 0,r)}function vd(e,t,n){return[n.createSchema?tr(e):"",nr(e),St(e),sr(e),lr(e),ur(e),cr(e),dr(e),Tt(kr(e,!0),[At(e),qr(e,n.noDeferrable,n.noCovering)]),Tt(Er(e),[_r(e)]),Tt(Si(e,!0),[yi(e,n.noCovering),Ai(e)]),Tt(mr(e),[Ur(e)]),xr(e),Fr(e,!0),Mr(e,!0),Ui(e,t)]}function tr(e){return`CREATE SCHEMA IF NOT EXISTS ${e}`}function nr(e){return`
    CREATE TYPE ${e}.job_state AS ENUM (
      '${$.created}',
      '${$.retry}',
      '${$.active}',
      '${$.completed}',
      '${$.cancelled}',
      '${$.failed}'
    )
  `}var qd="SELECT pg_catalog.now();",$t="pgboss.test_clock";function Rn(e){return`${e}.__pgboss_test_clock`}function or(e){return`SELECT COALESCE(CASE WHEN current_setting('${$t}', true) = 'on' THEN (SELECT c.now FROM ${Rn(e)} c LIMIT 1) END, pg_catalog.now());`}function gn(){return`SET ${$t} = 'on'`}function ar(e){return`
    SELECT p.prosrc AS source
    FROM pg_proc p
    JOIN pg_namespace n ON n.oid = p.pronamespace
    WHERE n.nspname = '${P(e).replace(Y,"''")}'
      AND p.proname = 'job_now'
  `}function rr(e){return!!e?.includes($t)}function ir(e){return`
    ${St(e,{replace:!0})}
    DROP TABLE IF EXISTS ${Rn(e)};
  `}function St(e,t={}){let{replace:n=!1,body:o=qd}=t;return`
    CREATE ${n?"OR REPLACE ":""}FUNCTION ${e}.job_now()
    RETURNS timestamp with time zone AS
    $$
      ${o}
    $$
    LANGUAGE sql STABLE;
  `}function sr(e){return`
    CREATE TABLE ${e}.version (
      version int primary key,
      cron_on timestamp with time zone,
      bam_on timestamp with time zone,
      flow_on timestamp with time zone,
      reindex_on timestamp with time zone,
      monitor_backoff_on timestamp with time zone
    )
  `}function lr(e){return`
    CREATE TABLE ${e}.queue (
      name text NOT NULL,
      policy text NOT NULL,
      retry_limit int NOT NULL,
      retry_delay int NOT NULL,
      retry_backoff bool NOT NULL,
      retry_delay_max int,
      expire_seconds int NOT NULL,
      retention_seconds int NOT NULL,
      deletion_seconds int NOT NULL,
      dead_letter text REFERENCES ${e}.queue (name) CHECK (dead_letter IS DISTINCT FROM name),
      partition bool NOT NULL,
      table_name text NOT NULL,
      deferred_count int NOT NULL default 0,
      blocked_count int NOT NULL default 0,
      queued_count int NOT NULL default 0,
      ready_count int NOT NULL default 0,
      warning_queued int NOT NULL default 0,
      active_count int NOT NULL default 0,
      failed_count int NOT NULL default 0,
      total_count int NOT NULL default 0,
      retained_count int,
      retained_on timestamp with time zone,
      created_delta int NOT NULL default 0,
      completed_delta int NOT NULL default 0,
      failed_delta int NOT NULL default 0,
      delta_on timestamp with time zone,
      delta_seconds int,
      wait_bins int[],
      run_bins int[],
      ready_oldest_seconds int,
      ready_history int[] NOT NULL default '{}',
      heartbeat_seconds int,
      notify bool NOT NULL DEFAULT false,
      paused_on timestamp with time zone,
      singletons_active text[],
      monitor_claim_on timestamp with time zone,
      monitor_on timestamp with time zone,
      maintain_on timestamp with time zone,
      created_on timestamp with time zone not null default now(),
      updated_on timestamp with time zone not null default now(),
      PRIMARY KEY (name)
    )
  `}function ur(e){return`
    CREATE TABLE ${e}.schedule (
      name text REFERENCES ${e}.queue ON DELETE CASCADE,
      key text not null DEFAULT '',
      kind text not null DEFAULT '${Q.cron}' CHECK (kind IN ('${Q.cron}', '${Q.rrule}')),
      cron text not null,
      timezone text DEFAULT 'UTC',
      data jsonb,
      options jsonb,
      created_on timestamp with time zone not null default now(),
      updated_on timestamp with time zone not null default now(),
      last_job_id uuid,
      sent_on timestamp with time zone,
      PRIMARY KEY (name, key)
    )
  `}function cr(e){return`
    CREATE TABLE ${e}.subscription (
      event text not null,
      name text not null REFERENCES ${e}.queue ON DELETE CASCADE,
      created_on timestamp with time zone not null default now(),
      updated_on timestamp with time zone not null default now(),
      PRIMARY KEY(event, name)
    )
  `}function dr(e){return`
    CREATE TABLE ${e}.bam (
      id uuid PRIMARY KEY default gen_random_uuid(),
      name text NOT NULL,
      version int NOT NULL,
      status text NOT NULL DEFAULT 'pending',
      queue text,
      table_name text NOT NULL,
      command text NOT NULL,
      error text,
      created_on timestamp with time zone NOT NULL DEFAULT clock_timestamp(),
      started_on timestamp with time zone,
      completed_on timestamp with time zone
    )
  `}function Er(e){return`
    CREATE TABLE ${e}.warning (
      id uuid PRIMARY KEY default gen_random_uuid(),
      type text NOT NULL,
      message text NOT NULL,
      data jsonb,
      created_on timestamp with time zone NOT NULL DEFAULT now()
    )
  `}function _r(e){return`CREATE INDEX warning_i1 ON ${e}.warning (created_on DESC)`}function mr(e){return`
    CREATE TABLE ${e}.job_dependency (
      child_name text NOT NULL,
      child_id uuid NOT NULL,
      parent_name text NOT NULL,
      parent_id uuid NOT NULL,
      PRIMARY KEY (child_name, child_id, parent_name, parent_id)
    )
  `}var yt=3,pr=7,fr=20,br=1e3;function Fd(e){return`(stopped_on IS NOT NULL OR heartbeat_on < ${e}.job_now() - heartbeat_seconds * ${yt} * interval '1 second')`}function Nr(e,t,n){return`
    DELETE FROM ${e}.instance
    WHERE id IN (
      SELECT id FROM ${e}.instance
      WHERE id IN (
        SELECT id FROM (
          SELECT id, row_number() OVER (ORDER BY started_on DESC, id DESC) as n
          FROM ${e}.instance
          WHERE ${t} AND ${Fd(e)}
        ) ranked
        WHERE n > ${n}
      )
      FOR UPDATE SKIP LOCKED
    )
  `}function Tr(e,t){return Nr(e,"id <> $1 AND (CASE WHEN $2::text IS NULL THEN name IS NULL AND host = $3 ELSE name = $2 END)",t)}function $r(e,t){return Nr(e,"true",t)}function Sr(e){return`
    me AS (SELECT id, started_on FROM ${e}.instance WHERE id = $1),
    slot AS (
      SELECT i.*
      FROM ${e}.instance i, me
      WHERE i.id <> me.id
        AND i.host = $3
        AND (i.name = $2 OR (i.name IS NULL AND $2::text IS NULL))
        AND i.started_on < me.started_on
        AND i.heartbeat_on <= me.started_on
        AND NOT (i.pid = $4 AND i.started_on >= $5::timestamptz)
    ),
    boundary AS (SELECT max(started_on) as at FROM slot WHERE stopped_on IS NOT NULL),
    streak AS (
      SELECT s.*
      FROM slot s, boundary b
      WHERE s.stopped_on IS NULL
        AND (b.at IS NULL OR s.started_on > b.at)
    )`}function yr(e){return`(heartbeat_on < ${e}.job_now() - heartbeat_seconds * ${yt} * interval '1 second'
        OR (pid = $4 AND heartbeat_on < $5::timestamptz))`}function Ar(e){return`
    WITH ${Sr(e)},
    crashed AS (
      SELECT id, crash_restarts, crash_restarts_since, heartbeat_on,
        row_number() OVER (ORDER BY started_on, id) as n,
        count(*) OVER () as k
      FROM streak
      WHERE ${yr(e)}
    ),
    head AS (
      SELECT crash_restarts as base, COALESCE(crash_restarts_since, heartbeat_on) as since, k
      FROM crashed WHERE n = 1
    ),
    counts AS (
      SELECT c.id, h.base + c.n - 1 as restarts, h.since
      FROM crashed c, head h
      WHERE c.n > 1
      UNION ALL
      SELECT me.id, COALESCE(h.base + h.k, 0), h.since
      FROM me LEFT JOIN head h ON true
    )
    UPDATE ${e}.instance i
    SET crash_restarts = counts.restarts::int,
      crash_restarts_since = counts.since
    FROM counts
    WHERE i.id = counts.id
  `}function Cr(e){return`
    WITH ${Sr(e)}
    SELECT max(heartbeat_on + heartbeat_seconds * ${yt} * interval '1 second') as "recountAt"
    FROM streak
    WHERE NOT ${yr(e)}
  `}var hr=`id, name, host, pid, version, node_version, heartbeat_seconds,
      supervise, schedule, migrate, persist_queue_stats, persist_warnings,
      pool_max, pool_total, pool_idle, pool_waiting, workers, metrics, config, application_name, started_on, heartbeat_on`,Lr=`$1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17::text::jsonb, $18::text::jsonb, $19::text::jsonb,
      current_setting('application_name')`,Rr=`pool_max = EXCLUDED.pool_max,
        pool_total = EXCLUDED.pool_total,
        pool_idle = EXCLUDED.pool_idle,
        pool_waiting = EXCLUDED.pool_waiting,
        workers = EXCLUDED.workers,
        metrics = EXCLUDED.metrics,
        heartbeat_on = EXCLUDED.heartbeat_on`;function gr(e){return`
    INSERT INTO ${e}.instance (${hr})
    VALUES (${Lr}, ${e}.job_now(), ${e}.job_now())
    ON CONFLICT (id) DO UPDATE SET
      name = EXCLUDED.name,
      host = EXCLUDED.host,
      pid = EXCLUDED.pid,
      version = EXCLUDED.version,
      node_version = EXCLUDED.node_version,
      heartbeat_seconds = EXCLUDED.heartbeat_seconds,
      supervise = EXCLUDED.supervise,
      schedule = EXCLUDED.schedule,
      migrate = EXCLUDED.migrate,
      persist_queue_stats = EXCLUDED.persist_queue_stats,
      persist_warnings = EXCLUDED.persist_warnings,
      application_name = EXCLUDED.application_name,
      config = EXCLUDED.config,
      started_on = EXCLUDED.started_on,
      stopped_on = NULL,
      crash_restarts = 0,
      crash_restarts_since = NULL,
      ${Rr}
    RETURNING started_on as "startedOn"
  `}function Or(e){return`
    INSERT INTO ${e}.instance (${hr})
    VALUES (${Lr}, $20::timestamptz, ${e}.job_now())
    ON CONFLICT (id) DO UPDATE SET
      ${Rr}
  `}function Ir(e){return`UPDATE ${e}.instance SET stopped_on = ${e}.job_now() WHERE id = $1`}function Dr(e,t){return`
    DELETE FROM ${e}.instance
    WHERE heartbeat_on < ${e}.job_now() - interval '${t} days'
  `}function wr(e,t=!1){return`
    SELECT
      id,
      name,
      host,
      pid,
      version,
      node_version as "nodeVersion",
      application_name as "applicationName",
      heartbeat_seconds as "heartbeatSeconds",
      supervise,
      schedule,
      migrate,
      persist_queue_stats as "persistQueueStats",
      persist_warnings as "persistWarnings",
      pool_max as "poolMax",
      pool_total as "poolTotal",
      pool_idle as "poolIdle",
      pool_waiting as "poolWaiting",
      workers,
      metrics,
      config,
      crash_restarts as "crashRestarts",
      crash_restarts_since as "crashRestartsSince",
      started_on as "startedOn",
      heartbeat_on as "heartbeatOn",
      stopped_on as "stoppedOn",
      stopped_on IS NULL AND heartbeat_on >= ${e}.job_now() - heartbeat_seconds * ${yt} * interval '1 second' as live
    FROM ${e}.instance
    ${t?`WHERE (started_on, id) > ((SELECT started_on FROM ${e}.instance WHERE id = $1::uuid), $1::uuid)`:""}
    ORDER BY started_on, id
    LIMIT ${t?"$2":"$1"}
  `}function jr(e){return`SELECT 1 FROM ${e}.instance WHERE id = $1::uuid`}function Ur(e){return`CREATE INDEX IF NOT EXISTS job_dep_parent_idx ON ${e}.job_dependency (parent_name, parent_id)`}function xr(e){return`
    CREATE TABLE ${e}.instance (
      id uuid PRIMARY KEY,
      name text,
      host text NOT NULL,
      pid int NOT NULL,
      version text NOT NULL,
      node_version text NOT NULL,
      application_name text,
      heartbeat_seconds int NOT NULL,
      supervise bool NOT NULL,
      schedule bool NOT NULL,
      migrate bool NOT NULL,
      persist_queue_stats bool NOT NULL,
      persist_warnings bool NOT NULL,
      pool_max int,
      pool_total int,
      pool_idle int,
      pool_waiting int,
      workers jsonb NOT NULL DEFAULT '[]'::jsonb,
      metrics jsonb,
      config jsonb NOT NULL DEFAULT '{}'::jsonb,
      crash_restarts int NOT NULL DEFAULT 0,
      crash_restarts_since timestamptz,
      started_on timestamptz NOT NULL DEFAULT now(),
      heartbeat_on timestamptz NOT NULL DEFAULT now(),
      stopped_on timestamptz
    )
  `}function Md(e){return`
    CREATE FUNCTION ${e}.job_table_format(command text, table_name text)
    RETURNS text AS
    $$
      SELECT format(
        regexp_replace(
          regexp_replace(command, '\\.job\\y', '.%1$I', 'g'),
          '\\yjob_i(\\d+)', '%1$s_i\\1', 'g'
        ),
        table_name
      );
    $$
    LANGUAGE sql IMMUTABLE;
  `}function Hd(e){return`
    CREATE FUNCTION ${e}.job_table_run(command text, tbl_name text DEFAULT NULL, queue_name text DEFAULT NULL)
    RETURNS VOID AS
    $$
    DECLARE
      tbl RECORD;
    BEGIN
      IF queue_name IS NOT NULL THEN
        SELECT table_name INTO tbl_name FROM ${e}.queue WHERE name = queue_name;
      END IF;

      IF tbl_name IS NOT NULL THEN
        EXECUTE ${e}.job_table_format(command, tbl_name);
        RETURN;
      END IF;

      EXECUTE ${e}.job_table_format(command, '${j}');

      FOR tbl IN SELECT table_name FROM ${e}.queue WHERE partition = true
      LOOP
        EXECUTE ${e}.job_table_format(command, tbl.table_name);
      END LOOP;
    END;
    $$
    LANGUAGE plpgsql;
  `}function Xd(e){return`
    CREATE FUNCTION ${e}.job_table_run_async(command_name text, version int, command text, tbl_name text DEFAULT NULL, queue_name text DEFAULT NULL)
    RETURNS VOID AS
    $$
    BEGIN
      IF queue_name IS NOT NULL THEN
        SELECT table_name INTO tbl_name FROM ${e}.queue WHERE name = queue_name;
      END IF;

      IF tbl_name IS NOT NULL THEN
        INSERT INTO ${e}.bam (name, version, status, queue, table_name, command)
        VALUES (
          command_name,
          version,
          'pending',
          queue_name,
          tbl_name,
          ${e}.job_table_format(command, tbl_name)
        );
        RETURN;
      END IF;

      INSERT INTO ${e}.bam (name, version, status, queue, table_name, command)
      SELECT
        command_name,
        version,
        'pending',
        NULL,
        '${j}',
        ${e}.job_table_format(command, '${j}')
      UNION ALL
      SELECT
        command_name,
        version,
        'pending',
        queue.name,
        queue.table_name,
        ${e}.job_table_format(command, queue.table_name)
      FROM ${e}.queue
      WHERE partition = true;
    END;
    $$
    LANGUAGE plpgsql;
  `}function kr(e,t=!1){let n=t?"":"PARTITION BY LIST (name)";return`
    CREATE TABLE ${e}.job (
      id uuid not null default gen_random_uuid(),
      name text not null,
      priority integer not null default(0),
      data jsonb,
      state ${e}.job_state not null default '${$.created}',
      retry_limit integer not null default ${v.retry_limit},
      retry_count integer not null default 0,
      retry_delay integer not null default ${v.retry_delay},
      retry_backoff boolean not null default ${v.retry_backoff},
      retry_delay_max integer,
      expire_seconds int not null default ${v.expire_seconds},
      deletion_seconds int not null default ${v.deletion_seconds},
      singleton_key text,
      singleton_on timestamp without time zone,
      group_id text,
      group_tier text,
      start_after timestamp with time zone not null default now(),
      created_on timestamp with time zone not null default now(),
      started_on timestamp with time zone,
      completed_on timestamp with time zone,
      keep_until timestamp with time zone NOT NULL default now() + interval '${v.retention_seconds}',
      output jsonb,
      dead_letter text,
      policy text,
      heartbeat_on timestamp with time zone,
      heartbeat_seconds int,
      blocked boolean not null default false,
      blocking boolean not null default false,
      pending_dependencies int not null default 0,
      source_name text,
      source_id uuid,
      source_created_on timestamp with time zone,
      source_retry_count int,
      source_output jsonb,
      source_root_id uuid,
      trace_context jsonb,
      upsert_by_key bool
    ) ${n}
  `}var vr='id, name, data, retry_count as "retryCount", expire_seconds as "expireInSeconds", heartbeat_seconds as "heartbeatSeconds", group_id as "groupId", group_tier as "groupTier"',On=`${vr},
  policy,
  state,
  priority,
  retry_limit as "retryLimit",
  retry_delay as "retryDelay",
  retry_backoff as "retryBackoff",
  retry_delay_max as "retryDelayMax",
  start_after as "startAfter",
  started_on as "startedOn",
  singleton_key as "singletonKey",
  singleton_on as "singletonOn",
  deletion_seconds as "deleteAfterSeconds",
  heartbeat_on as "heartbeatOn",
  created_on as "createdOn",
  completed_on as "completedOn",
  keep_until as "keepUntil",
  dead_letter as "deadLetter",
  blocked,
  blocking,
  pending_dependencies as "pendingDependencies",
  output,
  source_name as "sourceName",
  source_id as "sourceId",
  source_created_on as "sourceCreatedOn",
  source_retry_count as "sourceRetryCount",
  source_output as "sourceOutput",
  source_root_id as "sourceRootId"
`;function Wd(e){return`
    CREATE TABLE ${e}.${j} (LIKE ${e}.job INCLUDING GENERATED INCLUDING DEFAULTS);

    SELECT ${e}.job_table_run($cmd$${At(e)}$cmd$, '${j}');
    SELECT ${e}.job_table_run($cmd$${Dn(e)}$cmd$, '${j}');
    SELECT ${e}.job_table_run($cmd$${wn(e)}$cmd$, '${j}');
    SELECT ${e}.job_table_run($cmd$${jn(e)}$cmd$, '${j}');
    SELECT ${e}.job_table_run($cmd$${Un(e)}$cmd$, '${j}');
    SELECT ${e}.job_table_run($cmd$${xn(e)}$cmd$, '${j}');
    SELECT ${e}.job_table_run($cmd$${qn(e)}$cmd$, '${j}');
    SELECT ${e}.job_table_run($cmd$${Fn(e)}$cmd$, '${j}');
    SELECT ${e}.job_table_run($cmd$${Mn(e)}$cmd$, '${j}');
    SELECT ${e}.job_table_run($cmd$${Hn(e)}$cmd$, '${j}');
    SELECT ${e}.job_table_run($cmd$${kn(e)}$cmd$, '${j}');
    SELECT ${e}.job_table_run($cmd$${vn(e)}$cmd$, '${j}');
    SELECT ${e}.job_table_run($cmd$${Xn(e)}$cmd$, '${j}');
    SELECT ${e}.job_table_run($cmd$${Wn(e)}$cmd$, '${j}');
    SELECT ${e}.job_table_run($cmd$${Bn(e)}$cmd$, '${j}');
    SELECT ${e}.job_table_run($cmd$${Pn(e)}$cmd$, '${j}');
    SELECT ${e}.job_table_run($cmd$${Yn(e)}$cmd$, '${j}');
    SELECT ${e}.job_table_run($cmd$${Gn(e)}$cmd$, '${j}');
    SELECT ${e}.job_table_run($cmd$${Qn(e)}$cmd$, '${j}');
    SELECT ${e}.job_table_run($cmd$${Jn(e)}$cmd$, '${j}');

    ALTER TABLE ${e}.job ATTACH PARTITION ${e}.${j} DEFAULT;
  `}function qr(e,t=!1,n=!1){return`
    ${Dn(e,t)};
    ${wn(e,t)};
    ${jn(e)};
    ${Un(e)};
    ${xn(e)};
    ${qn(e)};
    ${Fn(e)};
    ${Mn(e,n)};
    ${Hn(e)};
    ${kn(e)};
    ${vn(e,n)};
    ${Xn(e)};
    ${Wn(e)};
    ${Bn(e)};
    ${Pn(e)};
    ${Yn(e)};
    ${Gn(e)};
    ${Qn(e)};
    ${Jn(e)};
  `}function Fr(e,t=!1){return t?`
      CREATE FUNCTION ${e}.create_queue(queue_name text, options jsonb)
      RETURNS VOID AS
      $$
      BEGIN
        INSERT INTO ${e}.queue (
          name,
          policy,
          retry_limit,
          retry_delay,
          retry_backoff,
          retry_delay_max,
          expire_seconds,
          retention_seconds,
          deletion_seconds,
          warning_queued,
          dead_letter,
          partition,
          table_name,
          heartbeat_seconds,
          created_on,
          updated_on
        )
        VALUES (
          queue_name,
          options->>'policy',
          COALESCE((options->>'retryLimit')::int, ${v.retry_limit}),
          COALESCE((options->>'retryDelay')::int, ${v.retry_delay}),
          COALESCE((options->>'retryBackoff')::bool, ${v.retry_backoff}),
          (options->>'retryDelayMax')::int,
          COALESCE((options->>'expireInSeconds')::int, ${v.expire_seconds}),
          COALESCE((options->>'retentionSeconds')::int, ${v.retention_seconds}),
          COALESCE((options->>'deleteAfterSeconds')::int, ${v.deletion_seconds}),
          COALESCE((options->>'warningQueueSize')::int, ${v.warning_queued}),
          options->>'deadLetter',
          false,
          '${pe}',
          (options->>'heartbeatSeconds')::int,
          ${e}.job_now(),
          ${e}.job_now()
        )
        ON CONFLICT DO NOTHING;
      END;
      $$
      LANGUAGE plpgsql;
    `:`
    CREATE FUNCTION ${e}.create_queue(queue_name text, options jsonb)
    RETURNS VOID AS
    $$
    DECLARE
      tablename varchar := CASE WHEN options->>'partition' = 'true'
                            THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
                            ELSE '${j}'
                            END;
      queue_created_on timestamptz;
    BEGIN

      WITH q as (
        INSERT INTO ${e}.queue (
          name,
          policy,
          retry_limit,
          retry_delay,
          retry_backoff,
          retry_delay_max,
          expire_seconds,
          retention_seconds,
          deletion_seconds,
          warning_queued,
          dead_letter,
          partition,
          table_name,
          heartbeat_seconds,
          notify,
          created_on,
          updated_on
        )
        VALUES (
          queue_name,
          options->>'policy',
          COALESCE((options->>'retryLimit')::int, ${v.retry_limit}),
          COALESCE((options->>'retryDelay')::int, ${v.retry_delay}),
          COALESCE((options->>'retryBackoff')::bool, ${v.retry_backoff}),
          (options->>'retryDelayMax')::int,
          COALESCE((options->>'expireInSeconds')::int, ${v.expire_seconds}),
          COALESCE((options->>'retentionSeconds')::int, ${v.retention_seconds}),
          COALESCE((options->>'deleteAfterSeconds')::int, ${v.deletion_seconds}),
          COALESCE((options->>'warningQueueSize')::int, ${v.warning_queued}),
          options->>'deadLetter',
          COALESCE((options->>'partition')::bool, ${v.partition}),
          tablename,
          (options->>'heartbeatSeconds')::int,
          COALESCE((options->>'notify')::bool, false),
          ${e}.job_now(),
          ${e}.job_now()
        )
        ON CONFLICT DO NOTHING
        RETURNING created_on
      )
      SELECT created_on into queue_created_on from q;

      IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
        RETURN;
      END IF;

      EXECUTE format('CREATE TABLE ${e}.%I (LIKE ${e}.job INCLUDING DEFAULTS)', tablename);

      EXECUTE ${e}.job_table_format($cmd$${At(e)}$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$${Dn(e)}$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$${wn(e)}$cmd$, tablename);

      EXECUTE ${e}.job_table_format($cmd$${vn(e)}$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$${kn(e)}$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$${Xn(e)}$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$${Wn(e)}$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$${Bn(e)}$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$${Pn(e)}$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$${Yn(e)}$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$${Gn(e)}$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$${Qn(e)}$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$${Jn(e)}$cmd$, tablename);

      IF options->>'policy' = 'short' THEN
        EXECUTE ${e}.job_table_format($cmd$${jn(e)}$cmd$, tablename);
      ELSIF options->>'policy' = 'singleton' THEN
        EXECUTE ${e}.job_table_format($cmd$${Un(e)}$cmd$, tablename);
      ELSIF options->>'policy' = 'stately' THEN
        EXECUTE ${e}.job_table_format($cmd$${xn(e)}$cmd$, tablename);
      ELSIF options->>'policy' = 'exclusive' THEN
        EXECUTE ${e}.job_table_format($cmd$${qn(e)}$cmd$, tablename);
      ELSIF options->>'policy' = '${R.key_strict_fifo}' THEN
        EXECUTE ${e}.job_table_format($cmd$${Fn(e)}$cmd$, tablename);
        EXECUTE ${e}.job_table_format($cmd$${Mn(e)}$cmd$, tablename);
        EXECUTE ${e}.job_table_format($cmd$${Hn(e)}$cmd$, tablename);
      END IF;

      EXECUTE format('ALTER TABLE ${e}.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
      EXECUTE format('ALTER TABLE ${e}.job ATTACH PARTITION ${e}.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $$
    LANGUAGE plpgsql;
  `}function Mr(e,t=!1){let n=t?`DELETE FROM ${e}.job WHERE name = queue_name;`:`
      SELECT table_name, partition
      FROM ${e}.queue
      WHERE name = queue_name
      INTO v_table, v_partition;

      IF v_partition THEN
        EXECUTE format('DROP TABLE IF EXISTS ${e}.%I', v_table);
      ELSE
        EXECUTE format('DELETE FROM ${e}.%I WHERE name = %L', v_table, queue_name);
      END IF;
    `;return`
    CREATE FUNCTION ${e}.delete_queue(queue_name text)
    RETURNS VOID AS
    $$${t?"":`
    DECLARE
      v_table varchar;
      v_partition bool;`}
    BEGIN
      ${n}
      DELETE FROM ${e}.queue WHERE name = queue_name;
    END;
    $$
    LANGUAGE plpgsql;
  `}function Hr(e,t,n,o){let a=`SELECT ${e}.create_queue('${t}', '${JSON.stringify(n)}'::jsonb)`;return ee(e,a,"create-queue",o)}function Ue(e){return`('pgboss_' || left(encode(sha224('${bn(e)}'::bytea), 'hex'), 24))`}function In(e,t){return`SELECT pg_notify(${Ue(e)}, '${t}')`}function Xr(e){return`
    (SELECT name, 'queue' AS kind FROM ${e}.queue WHERE dead_letter = $1 AND name <> $1 LIMIT 1)
    UNION ALL
    (SELECT name, 'job' AS kind FROM ${e}.job WHERE dead_letter = $1 AND name <> $1 LIMIT 1)
    LIMIT 1
  `}function Wr(e,t,n,o=!1){let a=o?`
      DO $$
      DECLARE
        v_table text;
        v_partition bool;
      BEGIN
        SELECT table_name, partition FROM ${e}.queue WHERE name = '${t}' INTO v_table, v_partition;
        IF NOT FOUND THEN
          RETURN;
        END IF;

        IF v_partition AND to_regclass(format('${e}.%I', v_table)) IS NOT NULL THEN
          EXECUTE format('LOCK TABLE ${e}.${j}, ${e}.%I, ${e}.${pe} IN ACCESS EXCLUSIVE MODE NOWAIT', v_table);
        END IF;

        PERFORM ${e}.delete_queue('${t}');

        IF v_partition THEN
          DELETE FROM ${e}.bam WHERE table_name = v_table AND status <> 'completed';
        END IF;
      END $$
    `:`SELECT ${e}.delete_queue('${t}')`;return ee(e,a,"delete-queue",n)}function At(e){return`ALTER TABLE ${e}.job ADD PRIMARY KEY (name, id)`}function Dn(e,t=!1){return`ALTER TABLE ${e}.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES ${e}.queue (name) ON DELETE RESTRICT${t?"":" DEFERRABLE INITIALLY DEFERRED"}`}function wn(e,t=!1){return`ALTER TABLE ${e}.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES ${e}.queue (name) ON DELETE RESTRICT${t?"":" DEFERRABLE INITIALLY DEFERRED"}`}function jn(e){return`CREATE UNIQUE INDEX job_i1 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = '${$.created}' AND policy = '${R.short}'`}function Un(e){return`CREATE UNIQUE INDEX job_i2 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = '${$.active}' AND policy = '${R.singleton}'`}function xn(e){return`CREATE UNIQUE INDEX job_i3 ON ${e}.job (name, state, COALESCE(singleton_key, '')) WHERE state <= '${$.active}' AND policy = '${R.stately}'`}function kn(e){return`CREATE UNIQUE INDEX job_i4 ON ${e}.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> '${$.cancelled}' AND singleton_on IS NOT NULL`}function vn(e,t=!1){return`CREATE INDEX job_i11 ON ${e}.job (name, priority DESC, created_on, start_after) WHERE state < '${$.active}' AND NOT blocked`}function qn(e){return`CREATE UNIQUE INDEX job_i6 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state <= '${$.active}' AND policy = '${R.exclusive}'`}function Fn(e){return`CREATE UNIQUE INDEX job_i8 ON ${e}.job (name, singleton_key) WHERE state IN ('${$.active}', '${$.retry}', '${$.failed}') AND policy = '${R.key_strict_fifo}'`}function Mn(e,t=!1){return`CREATE INDEX job_i10 ON ${e}.job (name, singleton_key, state DESC, created_on, id)${t?"":" INCLUDE (start_after)"} WHERE state < '${$.active}' AND NOT blocked AND policy = '${R.key_strict_fifo}'`}function Hn(e){return`ALTER TABLE ${e}.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = '${R.key_strict_fifo}' AND singleton_key IS NULL))`}function Xn(e){return`CREATE INDEX job_i7 ON ${e}.job (name, group_id) WHERE state = '${$.active}' AND group_id IS NOT NULL`}function Wn(e){return`CREATE INDEX job_i9 ON ${e}.job (name, id) WHERE blocking AND state = '${$.completed}'`}function Bn(e){return`CREATE INDEX job_i12 ON ${e}.job (source_root_id) WHERE source_root_id IS NOT NULL`}function Pn(e){return`CREATE UNIQUE INDEX job_i13 ON ${e}.job (name, singleton_key) WHERE state = '${$.created}' AND upsert_by_key`}function Yn(e){return`CREATE INDEX job_i14 ON ${e}.job (name, state, blocked, start_after) WHERE ${Za}`}function Gn(e){return`CREATE INDEX job_i15 ON ${e}.job (name, created_on)`}function Qn(e){return`CREATE INDEX job_i16 ON ${e}.job (name, completed_on) WHERE completed_on IS NOT NULL`}function Jn(e){return`CREATE INDEX job_i17 ON ${e}.job (name, singleton_key, created_on) WHERE state < '${$.active}' AND singleton_key IS NOT NULL`}function Br(e,t,n,o){return{text:`
    WITH due AS (
      SELECT name
      FROM ${e}.queue
      WHERE name = ANY($1::text[])
        AND EXTRACT( EPOCH FROM (${e}.job_now() - COALESCE(monitor_claim_on, monitor_on, ${e}.job_now() - interval '1 week') ) ) >= ${n}
      ${ht(o)}
    )
    UPDATE ${e}.queue
    SET monitor_claim_on = ${e}.job_now()
    FROM due
    WHERE queue.name = due.name
    RETURNING queue.name,
      NOT EXISTS (SELECT 1 FROM ${e}.version WHERE monitor_backoff_on > ${e}.job_now()) as "refreshStats",
      queue.paused_on as "pausedOn",
      queue.queued_count as "queuedCount"
  `,values:[t]}}var Bd=.1,Pd=600,Yd=3600;function Pr(e,t){return{text:`
    WITH budget AS (
      SELECT
        naptime,
        LEAST(
          GREATEST(2 * naptime, LEAST($1::float8, ${Pd})),
          ${Yd}
        ) AS backoff
      FROM (
        SELECT EXTRACT(EPOCH FROM current_setting('autovacuum_naptime')::interval)::float8 AS naptime
      ) n
    )
    UPDATE ${e}.version v
    SET monitor_backoff_on = GREATEST(
      COALESCE(v.monitor_backoff_on, ${e}.job_now()),
      ${e}.job_now() + make_interval(secs => b.backoff)
    )
    FROM budget b
    WHERE $1::float8 > ${Bd} * b.naptime
    RETURNING
      b.naptime  as "naptimeSeconds",
      EXTRACT(EPOCH FROM (v.monitor_backoff_on - ${e}.job_now()))::float8 as "backoffSeconds",
      v.monitor_backoff_on as "backoffUntil"
  `,values:[t]}}function Yr(e,t,n,o){return Gd(e,t,"maintain_on",n,o)}function Gr(e,t,n,o){return{text:`
    UPDATE ${e}.queue
    SET maintain_on = NULL
    FROM (
      SELECT name
      FROM ${e}.queue
      WHERE name = ANY($1::text[])
        AND maintain_on = $2::timestamptz
      ${ht(o)}
    ) q
    WHERE queue.name = q.name
  `,values:[t,n]}}function Qr(e,t){return`
    WITH prior AS (
      SELECT cron_on, EXTRACT( EPOCH FROM (${e}.job_now() - cron_on) ) as elapsed FROM ${e}.version
    ), claim AS (
      ${Ct(e,"cron_on",t)}
    )
    SELECT prior.cron_on as "priorCronOn", prior.elapsed as "elapsed", EXISTS (SELECT 1 FROM claim) as "claimed",
      (SELECT claimed_on FROM claim) as "claimedOn"
    FROM prior
  `}function Jr(e,t){return Ct(e,"bam_on",t)}function zr(e,t){return Ct(e,"flow_on",t)}function Kr(e,t){return Ct(e,"reindex_on",t)}function Ct(e,t,n){return`
    UPDATE ${e}.version
    SET ${t} = ${e}.job_now()
    WHERE EXTRACT( EPOCH FROM (${e}.job_now() - COALESCE(${t}, ${e}.job_now() - interval '1 week') ) ) >= ${n}
    RETURNING ${t} as claimed_on
  `}function Gd(e,t,n,o,a){return{text:`
    WITH due AS (
      SELECT name
      FROM ${e}.queue
      WHERE name = ANY($1::text[])
        AND EXTRACT( EPOCH FROM (${e}.job_now() - COALESCE(${n}, ${e}.job_now() - interval '1 week') ) ) >= ${o}
      ${ht(a)}
    )
    UPDATE ${e}.queue
    SET ${n} = ${e}.job_now()
    FROM due
    WHERE queue.name = due.name
    RETURNING queue.name, ${no(`queue.${n}`)} AS "claimedOn"
  `,values:[t]}}function ht(e){return`ORDER BY name FOR NO KEY UPDATE${e?" SKIP LOCKED":""}`}function zn(e,t){return e==="postgres"&&!t}function Vr(e){return`
    WITH options as (SELECT $2::jsonb as data)
    UPDATE ${e}.queue SET
      retry_limit = COALESCE((o.data->>'retryLimit')::int, retry_limit),
      retry_delay = COALESCE((o.data->>'retryDelay')::int, retry_delay),
      retry_backoff = COALESCE((o.data->>'retryBackoff')::bool, retry_backoff),
      retry_delay_max = CASE WHEN (o.data -> 'retryDelayMax') IS NOT NULL
        THEN (o.data->>'retryDelayMax')::int
        ELSE retry_delay_max END,
      expire_seconds = COALESCE((o.data->>'expireInSeconds')::int, expire_seconds),
      retention_seconds = COALESCE((o.data->>'retentionSeconds')::int, retention_seconds),
      deletion_seconds = COALESCE((o.data->>'deleteAfterSeconds')::int, deletion_seconds),
      warning_queued = COALESCE((o.data->>'warningQueueSize')::int, warning_queued),
      heartbeat_seconds = CASE WHEN (o.data -> 'heartbeatSeconds') IS NOT NULL
        THEN (o.data->>'heartbeatSeconds')::int
        ELSE heartbeat_seconds END,
      notify = COALESCE((o.data->>'notify')::bool, notify),
      dead_letter = CASE WHEN (o.data -> 'deadLetter') IS NOT NULL
        THEN o.data->>'deadLetter'
        ELSE dead_letter END,
      updated_on = ${e}.job_now()
    FROM options o
    WHERE name = $1
  `}function Zr(e){return`
    UPDATE ${e}.queue SET paused_on = COALESCE(paused_on, ${e}.job_now())
    WHERE name = $1
    RETURNING name
  `}function ei(e){return`
    UPDATE ${e}.queue SET paused_on = NULL
    WHERE name = $1
    RETURNING notify
  `}function ti(){return"SELECT current_database() AS name"}function ni(e,t,n,o){let a=t&&t.length>0,r=a?[t]:[],i=a?["q.name = ANY($1::text[])"]:[];return o!==void 0&&(r.push(o),i.push(`q.name > $${r.length}`)),n!==void 0&&r.push(n),{text:`
    SELECT
      q.name,
      q.policy,
      q.retry_limit as "retryLimit",
      q.retry_delay as "retryDelay",
      q.retry_backoff as "retryBackoff",
      q.retry_delay_max as "retryDelayMax",
      q.expire_seconds as "expireInSeconds",
      q.retention_seconds as "retentionSeconds",
      q.deletion_seconds as "deleteAfterSeconds",
      q.partition,
      q.heartbeat_seconds as "heartbeatSeconds",
      q.notify,
      q.paused_on IS NOT NULL as paused,
      q.paused_on as "pausedOn",
      q.dead_letter as "deadLetter",
      q.deferred_count as "deferredCount",
      q.blocked_count as "blockedCount",
      q.warning_queued as "warningQueueSize",
      q.queued_count as "queuedCount",
      q.ready_count as "readyCount",
      q.active_count as "activeCount",
      q.failed_count as "failedCount",
      q.total_count as "totalCount",
      q.created_delta as "createdDelta",
      q.completed_delta as "completedDelta",
      q.failed_delta as "failedDelta",
      q.delta_seconds as "deltaSeconds",
      q.delta_on as "deltaOn",
      q.wait_bins as "waitBins",
      q.run_bins as "runBins",
      q.ready_oldest_seconds as "readyOldestSeconds",
      q.singletons_active as "singletonsActive",
      q.table_name as "table",
      q.created_on as "createdOn",
      q.updated_on as "updatedOn"
    FROM ${e}.queue q
    ${i.length?`WHERE ${i.join(" AND ")}`:""}
    ORDER BY q.name
    ${n!==void 0?`LIMIT $${r.length}`:""}
   `,values:r}}function oi(e,t,n){return`
    WITH results as (
      DELETE FROM ${e}.${t}
      WHERE name = $1
        AND id = ANY($2::uuid[])
        ${n?xe(3):""}
      RETURNING id, state, completed_on
    )
    SELECT COUNT(*), COALESCE(array_agg(id), '{}'::uuid[]) AS ids,
      (COUNT(*) FILTER (WHERE state IN ('${$.completed}', '${$.cancelled}')
        AND completed_on <= ${ai(e)}))::int AS retained
    FROM results
  `}function ai(e){return`(SELECT retained_on FROM ${e}.queue WHERE name = $1)`}function Kn(e,t){return`TRUNCATE ${e}.${t}`}function Vn(e,t){return`
    UPDATE ${e}.queue SET
      deferred_count = 0,
      blocked_count = 0,
      queued_count = 0,
      ready_count = 0,
      active_count = 0,
      failed_count = 0,
      total_count = 0,
      retained_count = 0,
      retained_on = ${Ve(e)},
      singletons_active = NULL,
      monitor_on = ${e}.job_now()
    FROM (
      SELECT name
      FROM ${e}.queue${t?`
      WHERE name = $1`:""}
      ${ht()}
    ) q
    WHERE queue.name = q.name
  `}var Zn=`
  name,
  key,
  kind,
  cron,
  COALESCE(timezone, 'UTC') as timezone,
  data,
  options,
  created_on as "createdOn",
  updated_on as "updatedOn",
  last_job_id as "lastJobId"
`;function ri(e,t=!1,n=!1){return`
    SELECT ${Zn} FROM ${e}.schedule
    ${n?"WHERE (name, key) > ($1, $2)":""}
    ORDER BY name, key
    ${t?`LIMIT $${n?3:1}`:""}
  `}function ii(e,t=!1,n=!1){return`
    SELECT ${Zn} FROM ${e}.schedule
    WHERE name = $1
      ${n?"AND (name, key) > ($2, $3)":""}
    ORDER BY key
    ${t?`LIMIT $${n?4:2}`:""}
  `}function si(e){return`SELECT ${Zn} FROM ${e}.schedule WHERE name = $1 AND COALESCE(key, '') = $2`}function eo(e){return`
    UPDATE ${e}.schedule s
    SET last_job_id = x."jobId"
    FROM json_to_recordset($1::text::json) AS x (name text, key text, "jobId" uuid)
    WHERE s.name = x.name
      AND COALESCE(s.key, '') = x.key
  `}function li(e){return`
    UPDATE ${e}.schedule s SET kind = k.kind
    FROM json_to_recordset($1::text::json) as k (name text, key text, kind text, cron text)
    WHERE s.name = k.name
      AND COALESCE(s.key, '') = k.key
      AND s.cron = k.cron
  `}function ui(e){return`
    INSERT INTO ${e}.schedule (name, key, kind, cron, timezone, data, options, created_on, updated_on, sent_on)
    VALUES ($1, $2, $3, $4, $5, $6, $7, ${e}.job_now(), ${e}.job_now(), ${e}.job_now())
    ON CONFLICT (name, key) DO UPDATE SET
      kind = EXCLUDED.kind,
      cron = EXCLUDED.cron,
      timezone = EXCLUDED.timezone,
      data = EXCLUDED.data,
      options = EXCLUDED.options,
      updated_on = ${e}.job_now(),
      sent_on = CASE
        WHEN ${e}.schedule.cron = EXCLUDED.cron
          AND COALESCE(${e}.schedule.timezone, 'UTC') = COALESCE(EXCLUDED.timezone, 'UTC')
          AND COALESCE(${e}.schedule.options->>'precision', '${Ce.minute}') = COALESCE(EXCLUDED.options->>'precision', '${Ce.minute}')
        THEN ${e}.schedule.sent_on
        ELSE ${e}.job_now()
      END
  `}function ci(e){return`
    DELETE FROM ${e}.schedule
    WHERE name = $1
      AND COALESCE(key, '') = $2
  `}function di(e){return`
    INSERT INTO ${e}.subscription (event, name, created_on, updated_on)
    VALUES ($1, $2, ${e}.job_now(), ${e}.job_now())
    ON CONFLICT (event, name) DO UPDATE SET
      event = EXCLUDED.event,
      name = EXCLUDED.name,
      updated_on = ${e}.job_now()
  `}function Ei(e){return`
    DELETE FROM ${e}.subscription
    WHERE event = $1 and name = $2
  `}var _i=`
  event,
  name,
  created_on as "createdOn",
  updated_on as "updatedOn"
`;function mi(e,t=!1,n=!1){return`
    SELECT ${_i} FROM ${e}.subscription
    ${n?"WHERE (event, name) > ($1, $2)":""}
    ORDER BY event, name
    ${t?`LIMIT $${n?3:1}`:""}
  `}function pi(e,t=!1,n=!1){return`
    SELECT ${_i} FROM ${e}.subscription
    WHERE event = $1
      ${n?"AND (event, name) > ($2, $3)":""}
    ORDER BY name
    ${t?`LIMIT $${n?4:2}`:""}
  `}function fi(e){return`
    SELECT name FROM ${e}.subscription
    WHERE event = $1
  `}function Lt(e){return`SELECT round(date_part('epoch', ${e}.job_now()) * 1000) as time`}function bi(e){return`
    INSERT INTO ${e}.warning (type, message, data, created_on)
    VALUES ($1, $2, $3::text::jsonb, ${e}.job_now())
  `}function Ni(e,t=!1){return`
    SELECT
      id,
      type,
      message,
      data,
      created_on as "createdOn"
    FROM ${e}.warning
    WHERE ($1::text IS NULL OR type = $1)
    ${t?`AND (created_on, id) < (${(o=>`(SELECT ${o} FROM ${e}.warning WHERE id = $3::uuid)`)("created_on")}, $3::uuid)`:""}
    ORDER BY created_on DESC, id DESC
    LIMIT $2
  `}function Ti(e){return`SELECT 1 FROM ${e}.warning WHERE id = $1::uuid`}function $i(e,t){return`
    DELETE FROM ${e}.warning
    WHERE created_on < ${e}.job_now() - interval '${t} days'
  `}function Si(e,t=!1){return`
    CREATE TABLE ${e}.queue_stats (
      id uuid NOT NULL DEFAULT gen_random_uuid(),
      name text NOT NULL,
      deferred_count int NOT NULL DEFAULT 0,
      queued_count   int NOT NULL DEFAULT 0,
      ready_count    int NOT NULL DEFAULT 0,
      active_count   int NOT NULL DEFAULT 0,
      failed_count   int NOT NULL DEFAULT 0,
      total_count    int NOT NULL DEFAULT 0,
      created_delta   int,
      completed_delta int,
      failed_delta    int,
      delta_seconds   int,
      delta_on        timestamptz,
      wait_bins       int[],
      run_bins        int[],
      ready_oldest_seconds int,
      captured_on timestamptz NOT NULL DEFAULT now(),
      ${t?"PRIMARY KEY (id)":"PRIMARY KEY (id, captured_on)"}
    ) ${t?"":"PARTITION BY RANGE (captured_on)"}
  `}function yi(e,t=!1){return`CREATE INDEX queue_stats_i1 ON ${e}.queue_stats (name, captured_on DESC) ${t?"":"INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count)"}`}function Ai(e){return`CREATE INDEX queue_stats_i2 ON ${e}.queue_stats (captured_on, id)`}function to(e){return`
    DO $$
    DECLARE
      d date;
      i int;
      part_name text;
    BEGIN
      FOR i IN 0..1 LOOP
        d := (${e}.job_now() AT TIME ZONE 'UTC')::date + i;
        part_name := 'queue_stats_' || to_char(d, 'YYYYMMDD');
        IF NOT EXISTS (
          SELECT 1 FROM pg_class c
          JOIN pg_namespace n ON n.oid = c.relnamespace
          WHERE n.nspname = '${P(e)}' AND c.relname = part_name
        ) THEN
          EXECUTE format(
            'CREATE TABLE ${e}.%I PARTITION OF ${e}.queue_stats FOR VALUES FROM (%L) TO (%L)',
            part_name,
            to_char(d, 'YYYY-MM-DD') || ' 00:00:00+00',
            to_char(d + 1, 'YYYY-MM-DD') || ' 00:00:00+00'
          );
        END IF;
      END LOOP;
    END;
    $$
  `}function Ci(e,t){return`
    DO $$
    DECLARE
      r record;
      cutoff date := (${e}.job_now() AT TIME ZONE 'UTC')::date - ${t};
      suffix text;
      part_date date;
    BEGIN
      FOR r IN
        SELECT c.relname
        FROM pg_inherits i
        JOIN pg_class p ON p.oid = i.inhparent
        JOIN pg_class c ON c.oid = i.inhrelid
        JOIN pg_namespace n ON n.oid = p.relnamespace
        WHERE n.nspname = '${P(e)}' AND p.relname = 'queue_stats'
      LOOP
        suffix := substring(r.relname FROM 'queue_stats_(.*)$');
        IF suffix ~ '^[0-9]{8}$' THEN
          part_date := to_date(suffix, 'YYYYMMDD');
          IF part_date < cutoff THEN
            EXECUTE 'DROP TABLE IF EXISTS ${e}.' || quote_ident(r.relname);
          END IF;
        END IF;
      END LOOP;
    END;
    $$
  `}function no(e){return`to_char(${e} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"')`}function hi(e,t,n={}){let{after:o,batchSize:a=Rs}=n,[r,i]=(o??"").replace(Y,"''").split("|"),s=o?`AND (captured_on, id) > ('${r}'::timestamptz, '${i}'::uuid)`:"";return`
    WITH batch AS (
      SELECT captured_on, id
      FROM ${e}.queue_stats
      WHERE captured_on < ${e}.job_now() - interval '${t} days' ${s}
      ORDER BY captured_on, id
      LIMIT ${a}
    ),
    removed AS (
      DELETE FROM ${e}.queue_stats
      WHERE id IN (SELECT id FROM batch)
      RETURNING 1
    )
    SELECT
      CASE WHEN (SELECT count(*) FROM batch) = ${a}
        THEN (SELECT ${no("captured_on")} || '|' || id::text FROM batch ORDER BY captured_on DESC, id DESC LIMIT 1)
      END AS "walkCursor",
      (SELECT count(*) FROM removed)::int AS deleted
  `}function Li(e,t,n){let o=`
    INSERT INTO ${e}.queue_stats
      (name, deferred_count, queued_count, ready_count, active_count, failed_count, total_count,
       created_delta, completed_delta, failed_delta, delta_seconds, delta_on,
       wait_bins, run_bins, ready_oldest_seconds, captured_on)
    SELECT name, deferred_count, queued_count, ready_count, active_count, failed_count, total_count,
           created_delta, completed_delta, failed_delta, delta_seconds, delta_on,
           wait_bins, run_bins, ready_oldest_seconds, ${e}.job_now()
    FROM ${e}.queue
    WHERE name = ANY(${ne(t)})
  `;return ee(e,o,"queue-stats-insert",n)}function Ri(e){return`
    SELECT
      name,
      deferred_count as "deferredCount",
      queued_count   as "queuedCount",
      ready_count    as "readyCount",
      active_count   as "activeCount",
      failed_count   as "failedCount",
      total_count    as "totalCount",
      created_delta   as "createdDelta",
      completed_delta as "completedDelta",
      failed_delta    as "failedDelta",
      delta_seconds   as "deltaSeconds",
      delta_on        as "deltaOn",
      wait_bins       as "waitBins",
      run_bins        as "runBins",
      ready_oldest_seconds as "readyOldestSeconds",
      table_name     as "table",
      monitor_on     as "capturedOn",
      (extract(epoch from (${e}.job_now() - monitor_on)) * 1000)::float8 as "cacheAgeMs",
      (SELECT monitor_backoff_on > ${e}.job_now() FROM ${e}.version) as "monitorBackoff"
    FROM ${e}.queue
    WHERE name = $1
  `}function gi(e){return`
    SELECT
      name,
      deferred_count as "deferredCount",
      queued_count   as "queuedCount",
      ready_count    as "readyCount",
      active_count   as "activeCount",
      failed_count   as "failedCount",
      total_count    as "totalCount",
      created_delta   as "createdDelta",
      completed_delta as "completedDelta",
      failed_delta    as "failedDelta",
      delta_seconds   as "deltaSeconds",
      delta_on        as "deltaOn",
      wait_bins       as "waitBins",
      run_bins        as "runBins",
      ready_oldest_seconds as "readyOldestSeconds",
      captured_on    as "capturedOn"
    FROM ${e}.queue_stats
    WHERE name = $1
      AND ($2::timestamptz IS NULL OR captured_on >= $2)
      AND ($3::timestamptz IS NULL OR captured_on <= $3)
    ORDER BY captured_on DESC
    LIMIT $4
  `}var Qd={max:e=>`max(${e})::int`,min:e=>`min(${e})::int`,avg:e=>`round(avg(${e}))::int`};function Oi(e,t,n){let o=Qd[t],a=n==="auto"?`WITH extent AS (
         SELECT min(captured_on) AS lo, max(captured_on) AS hi
         FROM ${e}.queue_stats
         WHERE name = $1
       ),
       bounds AS (
         SELECT
           greatest(coalesce($2::timestamptz, lo), lo) AS lo,
           least(coalesce($3::timestamptz, hi), hi)    AS hi
         FROM extent
       ),
       w AS (
         SELECT greatest(1, ceil(extract(epoch from (hi - lo))::float8 / greatest($5, 1)::float8)::bigint) AS secs
         FROM bounds
       )`:"WITH w AS (SELECT greatest($5, 1)::bigint AS secs)",r=n==="auto"?"least($4, $5)":"$4",i=s=>`to_timestamp(floor(extract(epoch from ${s})::float8 / w.secs::float8) * w.secs::float8)`;return`
    ${a},
    gauges AS (
      SELECT
        ${i("captured_on")} as bucket,
        ${o("deferred_count")} as "deferredCount",
        ${o("queued_count")}   as "queuedCount",
        ${o("ready_count")}    as "readyCount",
        ${o("active_count")}   as "activeCount",
        ${o("failed_count")}   as "failedCount",
        ${o("total_count")}    as "totalCount"
      FROM ${e}.queue_stats, w
      WHERE name = $1
        AND ($2::timestamptz IS NULL OR captured_on >= $2)
        AND ($3::timestamptz IS NULL OR captured_on <= $3)
      GROUP BY 1
    ),
    counters AS (
      SELECT
        ${i("delta_on")} as bucket,
        sum(created_delta)::int   as "createdDelta",
        sum(completed_delta)::int as "completedDelta",
        sum(failed_delta)::int    as "failedDelta",
        sum(delta_seconds)::int   as "deltaSeconds",
        max(delta_on)             as "deltaOn",
        max(ready_oldest_seconds) as "readyOldestSeconds"
      FROM ${e}.queue_stats, w
      WHERE name = $1
        AND delta_on IS NOT NULL
        AND ($2::timestamptz IS NULL OR delta_on >= $2)
        AND ($3::timestamptz IS NULL OR delta_on <= $3)
      GROUP BY 1
    ),
    placed AS (
      SELECT
        COALESCE(
          max(g.bucket) OVER (ORDER BY COALESCE(g.bucket, c.bucket) ROWS UNBOUNDED PRECEDING),
          min(g.bucket) OVER ()
        ) as bucket,
        g."deferredCount",
        g."queuedCount",
        g."readyCount",
        g."activeCount",
        g."failedCount",
        g."totalCount",
        c."createdDelta",
        c."completedDelta",
        c."failedDelta",
        c."deltaSeconds",
        c."deltaOn",
        c."readyOldestSeconds",
        c.bucket as "counterBucket"
      FROM gauges g
        FULL JOIN counters c ON c.bucket = g.bucket
    ),
    passes AS (
      SELECT ${i("delta_on")} as "counterBucket", wait_bins, run_bins
      FROM ${e}.queue_stats, w
      WHERE name = $1
        AND delta_on IS NOT NULL
        AND wait_bins IS NOT NULL
        AND ($2::timestamptz IS NULL OR delta_on >= $2)
        AND ($3::timestamptz IS NULL OR delta_on <= $3)
    ),
    slots AS (
      SELECT p.bucket, u.slot, coalesce(sum(u.w), 0)::int AS w, coalesce(sum(u.r), 0)::int AS r
      FROM (SELECT DISTINCT bucket, "counterBucket" FROM placed) p
        JOIN passes ps ON ps."counterBucket" = p."counterBucket",
        unnest(ps.wait_bins, ps.run_bins) WITH ORDINALITY AS u(w, r, slot)
      GROUP BY 1, 2
    ),
    histograms AS (
      SELECT
        bucket,
        array_agg(w ORDER BY slot) as "waitBins",
        array_agg(r ORDER BY slot) as "runBins"
      FROM slots
      GROUP BY 1
    ),
    folded AS (
    SELECT
      bucket as "capturedOn",
      max("deferredCount")::int as "deferredCount",
      max("queuedCount")::int   as "queuedCount",
      max("readyCount")::int    as "readyCount",
      max("activeCount")::int   as "activeCount",
      max("failedCount")::int   as "failedCount",
      max("totalCount")::int    as "totalCount",
      sum("createdDelta")::int   as "createdDelta",
      sum("completedDelta")::int as "completedDelta",
      sum("failedDelta")::int    as "failedDelta",
      sum("deltaSeconds")::int   as "deltaSeconds",
      max("deltaOn")             as "deltaOn",
      max("readyOldestSeconds")::int as "readyOldestSeconds"
    FROM placed
    WHERE bucket IS NOT NULL
    GROUP BY 1
    )
    SELECT f.*, h."waitBins", h."runBins"
    FROM folded f
      LEFT JOIN histograms h ON h.bucket = f."capturedOn"
    ORDER BY f."capturedOn" DESC
    LIMIT ${r}
  `}function Ii(e){return`SELECT version from ${e}.version`}function Di(e,t){return`UPDATE ${e}.version SET version = '${t}'`}function wi(e){return`SELECT to_regclass('${e}.version') as name`}function ji(e){let t=P(e).replace(Y,"''");return`
    SELECT n.nspname as name
    FROM pg_namespace n
    JOIN pg_class c ON c.relnamespace = n.oid AND c.relname = 'version' AND c.relkind IN ('r', 'p')
    WHERE lower(n.nspname) = lower('${t}') AND n.nspname <> '${t}'
    ORDER BY n.nspname
  `}function Ui(e,t){return`INSERT INTO ${e}.version(version) VALUES ('${t}')`}function Jd(e){let{ignoreGroups:t,groupConcurrency:n,minPriority:o,maxPriority:a}=e,r=t!=null&&t.length>0,i=n!=null,s=o!=null,l=a!=null,c=i?typeof n=="number"?{default:n}:n:null,u=c?.tiers&&Object.keys(c.tiers).length>0,d=[],_=0,m="",b="",E="",p="",T="";return r&&(_++,m=`$${_}::text[]`,d.push(t)),i&&c&&(_++,b=`$${_}::int`,d.push(c.default),u&&(_++,E=`$${_}::text::jsonb`,d.push(JSON.stringify(c.tiers)))),s&&(_++,p=`$${_}::int`,d.push(o)),l&&(_++,T=`$${_}::int`,d.push(a)),{values:d,ignoreGroupsParam:m,defaultGroupLimitParam:b,tiersParam:E,minPriorityParam:p,maxPriorityParam:T}}function xi(e,t=!1){let{schema:n,table:o,name:a,policy:r,limit:i,includeMetadata:s,includeTraceContext:l=!1,ignoreStartAfter:c=!1,groupConcurrency:u,minPriority:d,maxPriority:_}=e,m=r===R.key_strict_fifo,b=r===R.singleton||r===R.stately,E=i>1&&b,p=e.ignoreGroups!=null&&e.ignoreGroups.length>0,T=u!=null,y=d!=null,f=_!=null,S=T?typeof u=="number"?{default:u}:u:null,C=T&&S?.tiers&&Object.keys(S.tiers).length>0,h=T&&!C&&S?.default===1,L=T&&!h,w=Jd(e),A=C?`COALESCE((${w.tiersParam} ->> group_tier)::int, ${w.defaultGroupLimitParam})`:w.defaultGroupLimitParam,x=L?"COALESCE(((SELECT counts FROM active_group_count_map) ->> j.group_id)::int, 0)":"",U=["j.id",E?"j.singleton_key":"",T?"j.group_id, j.group_tier":"",E||T?"j.priority, j.created_on":"",L?`${x} as active_cnt`:""].filter(Boolean).join(", "),q=L?`active_group_count_map AS MATERIALIZED (
        SELECT COALESCE(jsonb_object_agg(group_id, active_cnt), '{}'::jsonb) as counts
        FROM (
          SELECT group_id, COUNT(*)::int as active_cnt
          FROM ${n}.${o}
          WHERE name = '${a}' AND state = '${$.active}' AND group_id IS NOT NULL
          GROUP BY group_id
        ) active_groups
      ), `:"",W=t?"":"FOR UPDATE OF j SKIP LOCKED",B=T?h?`(j.group_id IS NULL
            OR NOT EXISTS (
              SELECT 1
              FROM ${n}.${o} active_group_probe
              WHERE active_group_probe.name = '${a}'
                AND active_group_probe.state = '${$.active}'
                AND active_group_probe.group_id IS NOT NULL
                AND active_group_probe.group_id = j.group_id
            ))`:`(j.group_id IS NULL
            OR ${x} < ${A})`:"",J=m?`strict_fifo_heads AS MATERIALIZED (
        SELECT DISTINCT ON (h.singleton_key) h.id
        FROM ${n}.${o} h
        WHERE h.name = '${a}'
          AND h.state < '${$.active}'
          AND NOT h.blocked
          AND h.policy = '${R.key_strict_fifo}'
          ${c?"":`AND h.start_after <= ${n}.job_now()`}
        ORDER BY h.singleton_key, h.state DESC, h.created_on, h.id
      ), `:"",Ye=[`j.name = '${a}'`,`j.state < '${$.active}'`,"NOT j.blocked",`NOT EXISTS (SELECT 1 FROM ${n}.queue pq WHERE pq.name = '${a}' AND pq.paused_on IS NOT NULL)`,c?"":`j.start_after <= ${n}.job_now()`,m?"j.id IN (SELECT id FROM strict_fifo_heads)":"",m?`NOT EXISTS (
            SELECT 1
            FROM ${n}.${o} b
            WHERE b.name = j.name
              AND b.singleton_key = j.singleton_key
              AND b.state IN ('${$.active}', '${$.retry}', '${$.failed}')
              AND b.policy = '${R.key_strict_fifo}'
              AND b.id <> j.id
          )`:"",b?`NOT EXISTS (
            SELECT 1
            FROM ${n}.${o} singleton_probe
            WHERE singleton_probe.name = j.name
              AND singleton_probe.state = '${$.active}'
              AND singleton_probe.policy = '${r}'
              AND COALESCE(singleton_probe.singleton_key, '') = COALESCE(j.singleton_key, '')
          )`:"",p?`(j.group_id IS NULL OR j.group_id <> ALL(${w.ignoreGroupsParam}))`:"",y?`j.priority >= ${w.minPriorityParam}`:"",f?`j.priority <= ${w.maxPriorityParam}`:"",B].filter(Boolean).join(`
          AND `),dn=`
      next AS (
        SELECT ${U}
        FROM ${n}.${o} j
        WHERE ${Ye}
        ORDER BY j.priority desc, j.created_on
        LIMIT ${i}
        ${W}
      )`,En=E?`, singleton_ranking AS (
        SELECT id, ${T?"priority, created_on, group_id, group_tier, ":""}${L?"active_cnt, ":""}
          row_number() OVER (PARTITION BY singleton_key ORDER BY priority desc, created_on) as singleton_rn
        FROM next
      )`:"",H=T?`,
      group_ranking AS (
        SELECT t.id
          , t.group_id
          , t.group_tier
          ${E?", singleton_rn":""}
          , ROW_NUMBER() OVER (PARTITION BY t.group_id ORDER BY t.priority desc, t.created_on) as group_rn
          , ${L?"t.active_cnt":"0"} as active_cnt
        FROM ${E?"singleton_ranking":"next"} t
        ${E?"WHERE singleton_rn = 1":""}
      ),
      group_filtered AS (
        SELECT id FROM group_ranking
        WHERE group_id IS NULL
          OR (active_cnt + group_rn) <= ${A}
      )`:"",G=T?"group_filtered":E?"singleton_ranking":"next",ie=T?"":`FROM ${G}`,Ie=T?`j.id = ANY (ARRAY(SELECT id FROM ${G}))`:`j.id = ${G}.id`,ye=t?`AND j.state < '${$.active}'`:"";return{text:`
      WITH
      ${J}
      ${q}
      ${dn}
      ${En}
      ${H}
      UPDATE ${n}.${o} j SET
        state = '${$.active}',
        started_on = ${n}.job_now(),
        heartbeat_on = ${n}.job_now(),
        retry_count = CASE WHEN started_on IS NOT NULL THEN retry_count + 1 ELSE retry_count END
      ${ie}
      WHERE name = '${a}' AND ${Ie}
      ${E&&!T?"AND singleton_rn = 1":""}
      ${ye}
      RETURNING j.${s?On:vr}${l?', j.trace_context as "__traceContext"':""}
    `,values:w.values}}function xe(e){return`AND state = '${$.active}'
        AND (id::text || ':' || retry_count::text) = ANY($${e}::text[])`}function se(e,t){return e.map((n,o)=>`${Kd(n)}:${t[o]}`)}var zd=/^[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}$/;function Kd(e){if(zd.test(e))return e;let t=e.replace(/[{}-]/g,"").toLowerCase();return/^[0-9a-f]{32}$/.test(t)?`${t.slice(0,8)}-${t.slice(8,12)}-${t.slice(12,16)}-${t.slice(16,20)}-${t.slice(20)}`:e}function ki(e,t){return`AND ${e}state = '${$.active}'
        AND ${e}retry_count = ${t}.retry_count`}function vi(e,t,n,o){return`UPDATE ${e}.${t}
      SET completed_on = ${e}.job_now(),
        state = '${$.completed}',
        output = $3::jsonb,
        blocked = ${n?"false":"blocked"},
        pending_dependencies = ${n?"0":"pending_dependencies"}
      WHERE name = $1
        AND id = ANY($2::uuid[])
        AND ${n?`state < '${$.completed}'`:`state = '${$.active}'`}
        ${o?xe(4):""}`}function qi(e){return`locked_children AS (
      SELECT j.name, j.id, d.n
      FROM ${e}.job j
      JOIN decremented d ON d.child_name = j.name
        AND d.child_id = j.id
      WHERE j.blocked
      ORDER BY j.name, j.id
      FOR UPDATE OF j
    )`}function Fi(e){return`UPDATE ${e}.job j
      SET pending_dependencies = GREATEST(j.pending_dependencies - lc.n, 0),
          blocked = GREATEST(j.pending_dependencies - lc.n, 0) > 0,
          start_after = CASE WHEN GREATEST(j.pending_dependencies - lc.n, 0) = 0
            THEN GREATEST(j.start_after, ${e}.job_now())
            ELSE j.start_after END
      FROM locked_children lc
      WHERE j.name = lc.name
        AND j.id = lc.id`}function Mi(e,t,n,o){return`
    WITH results AS (
      ${vi(e,t,n,o)}
      RETURNING id
    )
    ${Re()}
  `}function Hi(e,t){return`
    WITH input AS (
      SELECT * FROM json_to_recordset($2::text::json) AS x (id uuid, retry_count int, output jsonb)
    ),
    results AS (
      UPDATE ${e}.${t} j
      SET completed_on = ${e}.job_now(),
        state = '${$.completed}',
        output = i.output
      FROM input i
      WHERE j.name = $1
        AND j.id = i.id
        ${ki("j.","i")}
      RETURNING j.id
    )
    ${Re()}
  `}function Xi(e,t){return`
    WITH input AS (
      SELECT * FROM json_to_recordset($2::text::json) AS x (id uuid, retry_count int, output jsonb)
    )
    UPDATE ${e}.${t} j
    SET completed_on = ${e}.job_now(),
      state = '${$.completed}',
      output = i.output
    FROM input i
    WHERE j.name = $1
      AND j.id = i.id
      ${ki("j.","i")}
    RETURNING j.id
  `}function Wi(e,t,n){return`
    WITH results as (
      UPDATE ${e}.${t}
      SET completed_on = ${e}.job_now(),
        state = '${$.cancelled}'
      WHERE name = $1
        AND id = ANY($2::uuid[])
        AND state < '${$.completed}'
        ${n?xe(3):""}
      RETURNING id
    )
    ${Re()}
  `}function Bi(e,t){return`
    WITH resumable as (
      SELECT id, completed_on
      FROM ${e}.${t}
      WHERE name = $1
        AND id = ANY($2::uuid[])
        AND state = '${$.cancelled}'
    ),
    results as (
      UPDATE ${e}.${t} j
      SET completed_on = NULL,
        state = '${$.created}',
        upsert_by_key = NULL,
        start_after = GREATEST(j.start_after, ${e}.job_now()),
        keep_until = GREATEST(j.start_after, ${e}.job_now()) + ${tt("j.keep_until","j.start_after")}
      FROM resumable r
      WHERE j.name = $1
        AND j.id = r.id
        AND j.state = '${$.cancelled}'
      RETURNING r.completed_on
    )
    SELECT COUNT(*), (COUNT(*) FILTER (WHERE completed_on <= ${ai(e)}))::int AS retained
    FROM results
  `}function Pi(e,t){return`
    UPDATE ${e}.${t}
    SET state = '${$.created}',
        started_on = NULL,
        heartbeat_on = NULL,
        upsert_by_key = NULL
    WHERE name = $1
      AND id = ANY($2::uuid[])
  `}function Yi(e,t){return`
    SELECT group_id, COUNT(*)::int AS count
    FROM ${e}.${t}
    WHERE name = $1
      AND state = '${$.active}'
      AND group_id = ANY($2::text[])
    GROUP BY group_id
  `}function Gi(e){return`(right(${e}, 1) = 'Z' OR ${e} ~ '^[0-9]{4}-[0-9]{2}-[0-9]{2}')`}var Qi=`
      id,
      name,
      data,
      priority,
      start_after,
      created_on,
      singleton_key,
      singleton_on,
      group_id,
      group_tier,
      expire_seconds,
      deletion_seconds,
      keep_until,
      retry_limit,
      retry_delay,
      retry_backoff,
      retry_delay_max,
      policy,
      dead_letter,
      heartbeat_seconds,
      blocked,
      blocking,
      pending_dependencies,
      trace_context`;function Ji(e,t,n=""){return`COALESCE(id, gen_random_uuid()) as id,
      ${t} as name,
      data,
      COALESCE(priority, 0) as priority,
      j.start_after,
      ${e}.job_now() as created_on,
      "singletonKey",
      CASE
        ${n}
        WHEN "singletonSeconds" IS NOT NULL THEN 'epoch'::timestamp + '1s'::interval * ("singletonSeconds"::float8 * floor(( date_part('epoch', ${e}.job_now()) + COALESCE("singletonOffset",0)::float8) / "singletonSeconds"::float8 ))
        ELSE NULL
        END as singleton_on,
      "groupId" as group_id,
      "groupTier" as group_tier,
      COALESCE("expireInSeconds", q.expire_seconds, ${v.expire_seconds}) as expire_seconds,
      COALESCE("deleteAfterSeconds", q.deletion_seconds, ${v.deletion_seconds}) as deletion_seconds,
      j.start_after + (COALESCE("retentionSeconds", q.retention_seconds, ${v.retention_seconds}) * interval '1s') as keep_until,
      COALESCE("retryLimit", q.retry_limit, ${v.retry_limit}) as retry_limit,
      COALESCE("retryDelay", q.retry_delay, ${v.retry_delay}) as retry_delay,
      COALESCE("retryBackoff", q.retry_backoff, ${v.retry_backoff}) as retry_backoff,
      COALESCE("retryDelayMax", q.retry_delay_max) as retry_delay_max,
      q.policy,
      COALESCE("deadLetter", q.dead_letter) as dead_letter,
      COALESCE("heartbeatSeconds", q.heartbeat_seconds) as heartbeat_seconds,
      COALESCE(blocked, false) as blocked,
      COALESCE(blocking, false) as blocking,
      COALESCE("pendingDependencies", 0) as pending_dependencies,
      "__traceContext" as trace_context`}function zi(e){return`CASE
          WHEN ${Gi('"startAfter"')} THEN CAST("startAfter" as timestamp with time zone)
          ELSE ${e}.job_now() + CAST(COALESCE("startAfter",'0') as interval)
          END as start_after`}function Ki(e=""){return`id uuid,
        priority integer,
        data jsonb,
        "startAfter" text,
        "retryLimit" integer,
        "retryDelay" integer,
        "retryDelayMax" integer,
        "retryBackoff" boolean,
        "singletonKey" text,
        "singletonSeconds" integer,
        "singletonOffset" integer,
        ${e}
        "groupId" text,
        "groupTier" text,
        "expireInSeconds" integer,
        "deleteAfterSeconds" integer,
        "retentionSeconds" integer,
        "deadLetter" text,
        "heartbeatSeconds" integer,
        blocked boolean,
        blocking boolean,
        "pendingDependencies" integer,
        "__traceContext" jsonb`}function et(e,{table:t,name:n,returnId:o=!0,notify:a=!1,slots:r=!1,upsertByKey:i=!1}){let s=a?"RETURNING id, start_after":o?"RETURNING id":"",l=r?'WHEN "__singletonSlot" IS NOT NULL THEN CAST("__singletonSlot" as timestamp)':"",c=`
    INSERT INTO ${e}.${t} (
      ${Qi}${i?", upsert_by_key":""}
    )
    SELECT
      ${Ji(e,`'${n}'`,l)}${i?", true as upsert_by_key":""}
    FROM (
      SELECT *, ${zi(e)}
      FROM json_to_recordset($1::text::json) as x (
        ${Ki(r?'"__singletonSlot" text,':"")}
      )
    ) j
    LEFT JOIN ${e}.queue q ON q.name = '${n}'
    ORDER BY "singletonKey"
    ON CONFLICT DO NOTHING
    ${s}
  `;if(!a)return c;let u=o?">= 0":"< 0";return`
    WITH ins AS (
      ${c}
    ),
    notified AS (
      SELECT pg_notify(${Ue(e)}, '${n}')
      FROM ins WHERE start_after <= ${e}.job_now() LIMIT 1
    )
    SELECT id FROM ins WHERE (SELECT count(*) FROM notified) ${u}
  `}function Vi(e,t=[],{nextSlot:n=!1}={}){let a=`
      SELECT x.*, ${zi(e)}
      FROM json_to_recordset($2::text::json) as x (
        ${Ki('name text, "scheduleName" text, "scheduleKey" text, occurrence timestamptz, slot text, "bridgeKey" text, "bridgeSlot" text, state text, "nextSlot" boolean,')}
      )
      JOIN claimed c ON c.name = COALESCE(x."scheduleName", x.name) AND c.key = x."scheduleKey"
      WHERE (c.prev IS NULL OR x.occurrence > c.prev)
        AND (x."bridgeKey" IS NULL OR NOT EXISTS (
          SELECT 1 FROM ${e}.job b
          WHERE b.name = '__pgboss__send-it'
            AND b.singleton_on = CAST(x.slot as timestamp)
            AND COALESCE(b.singleton_key, '') = x."bridgeKey"
            AND b.state <> '${$.cancelled}'
        ))
  `,r=`
    INSERT INTO ${e}.job (
      ${Qi},
      state,
      completed_on
    )
    SELECT
      ${Ji(e,"j.name",'WHEN "bridgeSlot" IS NOT NULL THEN CAST("bridgeSlot" as timestamp)')},
      CAST(COALESCE(j.state, '${$.created}') as ${e}.job_state),
      CASE WHEN j.state = '${$.completed}' THEN ${e}.job_now() END
    FROM ${n?"eligible":`(${a})`} j
    LEFT JOIN ${e}.queue q ON q.name = j.name
    ORDER BY j.name, j."singletonKey"
    ON CONFLICT DO NOTHING
    RETURNING id, name, start_after
  `,i=t.length>0?`, notified AS (
      SELECT pg_notify(${Ue(e)}, n.name)
      FROM (SELECT DISTINCT name FROM ins WHERE start_after <= ${e}.job_now() AND name = ANY(${ne(t)})) n
    )`:"",s=`
      SELECT d.*, s.sent_on as prev
      FROM json_to_recordset($1::text::json) as d (name text, key text, cron text, timezone text, data jsonb, options jsonb, through timestamptz)
      JOIN ${e}.schedule s
        ON s.name = d.name
        AND s.key = d.key
        AND s.cron = d.cron
        AND COALESCE(s.timezone, 'UTC') = d.timezone
        AND s.data IS NOT DISTINCT FROM d.data
        AND s.options IS NOT DISTINCT FROM d.options
  `;return`
    WITH due AS (${s}), report AS (${s}), claimed AS (
      UPDATE ${e}.schedule s
      SET sent_on = d.through
      FROM due d
      WHERE s.name = d.name
        AND s.key = d.key
        AND s.cron = d.cron
        AND COALESCE(s.timezone, 'UTC') = d.timezone
        AND s.options IS NOT DISTINCT FROM d.options
        AND s.data IS NOT DISTINCT FROM d.data
        AND s.sent_on IS NOT DISTINCT FROM d.prev
        AND (d.prev IS NULL OR d.prev < d.through)
      RETURNING d.name, d.key, d.prev
    )${n?`, eligible AS (${a})`:""}, ins AS (${r})${i}
    SELECT r.name, r.key, r.prev, EXISTS (SELECT 1 FROM claimed c WHERE c.name = r.name AND c.key = r.key) as claimed, NULL::uuid as id, NULL::boolean as inserted
    FROM report r
    UNION ALL
    SELECT name, NULL, NULL, NULL, id, true FROM ins${t.length>0?" WHERE (SELECT count(*) FROM notified) >= 0":""}${n?`
    UNION ALL
    SELECT name, NULL, NULL, NULL, id, false FROM eligible WHERE "nextSlot" IS TRUE`:""}
  `}function Zi(e,{table:t,name:n},o){return`
    WITH ins AS (
      ${et(e,{table:t,name:n,returnId:!0}).replace("$1",()=>Qs(o))}
    )
    SELECT 1 / (CASE WHEN (SELECT count(*) FROM ins) = ${o.length} THEN 1 ELSE 0 END)
  `}function es(e,t,n){let o=`name = $1 AND id = ANY($2::uuid[]) AND state < '${$.completed}' ${n?xe(4):""}`;return Vd(e,t,o,"$3::jsonb")}var ke=1e3;function ts(e,t){return`state = '${$.active}'
            AND (started_on + expire_seconds * interval '1s') < ${e}.job_now()
            AND name = ANY(${ne(t)})`}function ns(e,t){return`state = '${$.active}'
            AND heartbeat_seconds IS NOT NULL
            AND (heartbeat_on + heartbeat_seconds * interval '1s') < ${e}.job_now()
            AND name = ANY(${ne(t)})`}function os(e,t,n,o,a=ke){return ee(e,rs(e,t,ts(e,n),`'{ "value": { "message": "job timed out" } }'::jsonb`,a),t+"failJobsByTimeout",o)}function as(e,t,n,o,a=ke){return ee(e,rs(e,t,ns(e,n),`'{ "value": { "message": "job heartbeat timeout" } }'::jsonb`,a),t+"failJobsByHeartbeat",o)}function rs(e,t,n,o,a){return`
    WITH picked AS (
      SELECT id FROM ${e}.${t} WHERE ${n} LIMIT ${a}
    ),
    ${Rt(e,t,`${n} AND id IN (SELECT id FROM picked)`,o)}
    SELECT (SELECT count(*) FROM picked)::int AS "expiryPicked"
  `}function is(e,t,n){return`
    WITH results AS (
      UPDATE ${e}.${t}
      SET heartbeat_on = ${e}.job_now()
      WHERE name = $1
        AND id = ANY($2::uuid[])
        AND state = '${$.active}'
        ${n?xe(3):""}
      RETURNING id
    )
    ${Re()}
  `}function Vd(e,t,n,o){return`
    WITH ${Rt(e,t,n,o)}
    ${Re()}
  `}function Re(){return"SELECT COUNT(*), COALESCE(array_agg(id), '{}'::uuid[]) AS ids FROM results"}function tt(e,t){return`(extract(epoch from (${e} - ${t})) * interval '1s')`}function Rt(e,t,n,o,a=!1){let r=a?`'${$.failed}'::${e}.job_state`:`CASE
          WHEN retry_count < retry_limit THEN '${$.retry}'::${e}.job_state
          ELSE '${$.failed}'::${e}.job_state
          END`,i=a?`${e}.job_now()`:`CASE WHEN retry_count < retry_limit THEN NULL ELSE ${e}.job_now() END`;return`deleted_jobs AS (
      DELETE FROM ${e}.${t}
      WHERE ${n}
      RETURNING *
    ),
    retried_jobs AS (
      INSERT INTO ${e}.${t} (
        id,
        name,
        priority,
        data,
        state,
        retry_limit,
        retry_count,
        retry_delay,
        retry_backoff,
        retry_delay_max,
        start_after,
        started_on,
        singleton_key,
        singleton_on,
        group_id,
        group_tier,
        expire_seconds,
        deletion_seconds,
        created_on,
        completed_on,
        keep_until,
        policy,
        output,
        dead_letter,
        heartbeat_on,
        heartbeat_seconds,
        blocked,
        blocking,
        pending_dependencies,
        source_name,
        source_id,
        source_created_on,
        source_retry_count,
        source_output,
        source_root_id,
        trace_context
      )
      SELECT
        id,
        name,
        priority,
        data,
        ${r} as state,
        retry_limit,
        retry_count,
        retry_delay,
        retry_backoff,
        retry_delay_max,
        r.next_start_after as start_after,
        started_on,
        singleton_key,
        singleton_on,
        group_id,
        group_tier,
        expire_seconds,
        deletion_seconds,
        created_on,
        ${i} as completed_on,
        r.next_start_after + ${tt("keep_until","start_after")} as keep_until,
        policy,
        ${o},
        dead_letter,
        NULL as heartbeat_on,
        heartbeat_seconds,
        blocked,
        blocking,
        pending_dependencies,
        source_name,
        source_id,
        source_created_on,
        source_retry_count,
        source_output,
        source_root_id,
        trace_context
      FROM deleted_jobs, LATERAL (
        SELECT CASE WHEN retry_count = retry_limit THEN start_after
             WHEN NOT retry_backoff THEN ${e}.job_now() + retry_delay * interval '1'
             ELSE ${e}.job_now() + LEAST(
               retry_delay_max,
               GREATEST(retry_delay, 1) * (
                2 ^ LEAST(16, retry_count + 1) / 2 +
                2 ^ LEAST(16, retry_count + 1) / 2 * random()
               )
             ) * interval '1s'
        END as next_start_after
      ) r
      ON CONFLICT DO NOTHING
      RETURNING *
    ),
    failed_jobs as (
      INSERT INTO ${e}.${t} (
        id,
        name,
        priority,
        data,
        state,
        retry_limit,
        retry_count,
        retry_delay,
        retry_backoff,
        retry_delay_max,
        start_after,
        started_on,
        singleton_key,
        singleton_on,
        group_id,
        group_tier,
        expire_seconds,
        deletion_seconds,
        created_on,
        completed_on,
        keep_until,
        policy,
        output,
        dead_letter,
        heartbeat_on,
        heartbeat_seconds,
        blocked,
        blocking,
        pending_dependencies,
        source_name,
        source_id,
        source_created_on,
        source_retry_count,
        source_output,
        source_root_id,
        trace_context
      )
      SELECT
        id,
        name,
        priority,
        data,
        '${$.failed}'::${e}.job_state as state,
        retry_limit,
        retry_count,
        retry_delay,
        retry_backoff,
        retry_delay_max,
        start_after,
        started_on,
        singleton_key,
        singleton_on,
        group_id,
        group_tier,
        expire_seconds,
        deletion_seconds,
        created_on,
        ${e}.job_now() as completed_on,
        keep_until,
        policy,
        ${o},
        dead_letter,
        NULL as heartbeat_on,
        heartbeat_seconds,
        blocked,
        blocking,
        pending_dependencies,
        source_name,
        source_id,
        source_created_on,
        source_retry_count,
        source_output,
        source_root_id,
        trace_context
      FROM deleted_jobs
      WHERE id NOT IN (SELECT id from retried_jobs)
      RETURNING *
    ),
    results as (
      SELECT * FROM retried_jobs
      UNION ALL
      SELECT * FROM failed_jobs
    ),
    dlq_jobs as (
      INSERT INTO ${e}.job (name, priority, data, retry_limit, retry_backoff, retry_delay, start_after, created_on, keep_until, deletion_seconds,
        expire_seconds, singleton_key, group_id, group_tier, heartbeat_seconds,
        source_name, source_id, source_created_on, source_retry_count, source_output, source_root_id, trace_context)
      SELECT
        r.dead_letter,
        r.priority,
        r.data,
        q.retry_limit,
        q.retry_backoff,
        q.retry_delay,
        ${e}.job_now(),
        ${e}.job_now(),
        ${e}.job_now() + q.retention_seconds * interval '1s',
        q.deletion_seconds,
        q.expire_seconds,
        r.singleton_key,
        r.group_id,
        r.group_tier,
        q.heartbeat_seconds,
        r.name,
        r.id,
        r.created_on,
        r.retry_count,
        r.output,
        COALESCE(r.source_root_id, r.id),
        r.trace_context
      FROM results r
        JOIN ${e}.queue q ON q.name = r.dead_letter
      WHERE state = '${$.failed}'
    )`}function ss(e,t){let n=`name = $1 AND (id, retry_count) IN (SELECT id, retry_count FROM output_map) AND state = '${$.active}'`;return`
    WITH output_map AS (
      SELECT * FROM json_to_recordset($2::text::json) AS x (id uuid, retry_count int, output jsonb)
    ),
    ${Rt(e,t,n,"(SELECT om.output FROM output_map om WHERE om.id = deleted_jobs.id)")}
    ${Re()}
  `}function ls(e,t){let n=`name = $1 AND (id, retry_count) IN (SELECT id, retry_count FROM output_map) AND state = '${$.active}'`;return`
    WITH output_map AS (
      SELECT * FROM json_to_recordset($2::text::json) AS x (id uuid, retry_count int, output jsonb)
    ),
    ${Rt(e,t,n,"(SELECT om.output FROM output_map om WHERE om.id = deleted_jobs.id)",!0)}
    ${Re()}
  `}var oo=`started_on::text as started_on_text,
      singleton_on::text as singleton_on_text,
      created_on::text as created_on_text,
      keep_until::text as keep_until_text,
      start_after::text as start_after_text,
      source_created_on::text as source_created_on_text`;function ao(e,t,n){return{text:`SELECT *, ${oo}
      FROM ${e}.${t} WHERE name = $1 AND id = ANY($2::uuid[]) AND state < '${$.completed}' ${n?xe(3):""}`,values:[]}}function ro(e,t){return{text:`DELETE FROM ${e}.${t} WHERE name = $1 AND id = ANY($2::uuid[])`,values:[]}}function us(e,t,n,o=ke){return{text:`SELECT *, ${oo}
      FROM ${e}.${t}
      WHERE ${ts(e,n)}
      LIMIT ${o}`,values:[]}}function cs(e,t,n,o=ke){return{text:`SELECT *, ${oo}
      FROM ${e}.${t}
      WHERE ${ns(e,n)}
      LIMIT ${o}`,values:[]}}function io(e,t){return{text:`DELETE FROM ${e}.${t} WHERE (name, id) IN (SELECT n, i FROM unnest($1::text[], $2::uuid[]) AS p(n, i))`,values:[]}}function ds(e,t,n,o){return`
    ${vi(e,t,n,o)}
    RETURNING id
  `}function Es(e){return`
    WITH decremented AS (
      SELECT d.child_name, d.child_id, COUNT(*)::int AS n
      FROM ${e}.job_dependency d
      WHERE d.parent_name = $1
        AND d.parent_id = ANY($2::uuid[])
      GROUP BY d.child_name, d.child_id
    ),
    ${qi(e)}
    ${Fi(e)}
  `}var gt=1e3;function _s(e,t,n){return{text:`
    WITH locked_parents AS (
      SELECT j.name, j.id
      FROM ${e}.${t} j
      WHERE j.blocking
        AND j.state = '${$.completed}'
        AND j.name = ANY($1::text[])
      ORDER BY j.name, j.id
      FOR UPDATE OF j SKIP LOCKED
      LIMIT ${gt}
    ),
    decremented AS (
      SELECT d.child_name, d.child_id, COUNT(*)::int AS n
      FROM ${e}.job_dependency d
      JOIN locked_parents p ON d.parent_name = p.name
        AND d.parent_id = p.id
      GROUP BY d.child_name, d.child_id
    ),
    ${qi(e)},
    unblocked AS (
      ${Fi(e)}
      RETURNING 1
    ),
    cleared AS (
      UPDATE ${e}.${t} j
      SET blocking = false
      FROM locked_parents p
      WHERE j.name = p.name
        AND j.id = p.id
      RETURNING 1
    )
    SELECT COUNT(*)::int AS resolved FROM cleared
  `,values:[n]}}function ms(e,t,n,o){return{text:`
      SELECT name, id
      FROM ${e}.${t}
      WHERE blocking
        AND state = '${$.completed}'
        AND name = ANY($1::text[])
      ORDER BY name, id
      FOR UPDATE${o?"":" SKIP LOCKED"}
      LIMIT ${gt}
    `,values:[n]}}function ps(e){return`
    UPDATE ${e}.job
    SET blocking = false
    WHERE name = $1
      AND id = ANY($2::uuid[])
  `}function fs(e,t){return`
    INSERT INTO ${e}.${t} (
      id, name, priority, data, state, retry_limit, retry_count, retry_delay,
      retry_backoff, retry_delay_max, start_after, started_on, singleton_key, singleton_on,
      group_id, group_tier, expire_seconds, deletion_seconds, created_on, completed_on,
      keep_until, policy, output, dead_letter,
      heartbeat_on, heartbeat_seconds, blocked, blocking, pending_dependencies,
      source_name, source_id, source_created_on, source_retry_count, source_output, source_root_id, trace_context
    ) VALUES (
      $1, $2, $3, $4::text::jsonb, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20,
      $11::timestamptz + ${tt("$21::timestamptz","$37::timestamptz")}, $22,
      $23::text::jsonb, $24, $25, $26, $27, $28, $29, $30, $31, $32, $33, $34::text::jsonb, $35, $36::text::jsonb
    ) ON CONFLICT DO NOTHING
    RETURNING id
  `}function bs(e){return`
    INSERT INTO ${e}.job (name, data, priority, retry_limit, retry_backoff, retry_delay, start_after, created_on, keep_until, deletion_seconds,
      expire_seconds, singleton_key, group_id, group_tier, heartbeat_seconds,
      source_name, source_id, source_created_on, source_retry_count, source_output, source_root_id, trace_context)
    SELECT $1, $2::text::jsonb, $9, q.retry_limit, q.retry_backoff, q.retry_delay, ${e}.job_now(), ${e}.job_now(), ${e}.job_now() + q.retention_seconds * interval '1s', q.deletion_seconds,
      q.expire_seconds, $8, $10, $11, q.heartbeat_seconds,
      $4, $5, $6, $7, $3::text::jsonb, COALESCE($12::uuid, $5::uuid), $13::text::jsonb
    FROM ${e}.queue q WHERE q.name = $1
  `}function so(e,t){return`j.name = $1
        AND j.state < '${$.active}'
        AND NOT EXISTS (
          SELECT 1 FROM ${e}.${t} k
          WHERE j.policy = '${R.key_strict_fifo}'
            AND k.name = j.name
            AND k.singleton_key = j.singleton_key
            AND k.policy = '${R.key_strict_fifo}'
            AND k.state IN ('${$.active}', '${$.retry}', '${$.failed}')
        )
        AND ($3::text IS NULL OR j.source_name = $3)
        AND ($4::text::jsonb IS NULL OR j.data @> $4::text::jsonb)
        AND ($5::timestamptz IS NULL OR j.created_on < $5)
        AND ($6::uuid[] IS NULL OR j.id = ANY($6::uuid[]))`}var Ns=`(id, name, data, priority, retry_limit, retry_backoff, retry_delay, retry_delay_max,
       expire_seconds, start_after, created_on, keep_until, deletion_seconds, policy, singleton_key, group_id, group_tier,
       heartbeat_seconds, dead_letter, source_root_id, trace_context)`;function Ts(e,t,n){return`${t}, COALESCE(${n}, m.source_name), m.data, m.priority, q.retry_limit, q.retry_backoff,
      q.retry_delay, q.retry_delay_max, q.expire_seconds, ${e}.job_now(), ${e}.job_now(),
      ${e}.job_now() + q.retention_seconds * interval '1s', q.deletion_seconds, q.policy,
      m.singleton_key, m.group_id, m.group_tier, q.heartbeat_seconds, q.dead_letter,
      COALESCE(m.source_root_id, m.source_id), m.trace_context`}function $s(e,t,n){return`(j.policy IS DISTINCT FROM '${R.key_strict_fifo}' OR j.singleton_key IS NULL OR j.id IN (
        SELECT DISTINCT ON (m.singleton_key) m.id
        FROM ${e}.${t} m
        WHERE ${n} AND m.policy = '${R.key_strict_fifo}'
        ORDER BY m.singleton_key, m.created_on, m.id
      ))`}function Ss(e){return`state = '${$.failed}',
      completed_on = ${e}.job_now(),
      source_output = COALESCE(j.source_output, j.output),
      output = jsonb_build_object(
        'message', 'Not redriven: queue ' || q.name || CASE
          WHEN j.singleton_key IS NULL THEN ' already has a job this one conflicts with'
          ELSE ' already has a job with singletonKey ' || j.singleton_key
        END || ' under its ' || COALESCE(q.policy, 'standard') || ' policy',
        'reason', 'redrive_conflict',
        'destination', q.name,
        'policy', q.policy,
        'singletonKey', j.singleton_key
      )`}function ys(e,t){return`
    WITH candidates AS (
      SELECT j.id, gen_random_uuid() AS new_id
      FROM ${e}.${t} j
      JOIN ${e}.queue q ON q.name = COALESCE($2, j.source_name)
      WHERE ${so(e,t)}
      ORDER BY j.created_on
      LIMIT $7
      FOR UPDATE OF j SKIP LOCKED
    ),
    ins AS (
      INSERT INTO ${e}.job ${Ns}
      SELECT ${Ts(e,"c.new_id","$2")}
      FROM candidates c
        JOIN ${e}.${t} m ON m.name = $1 AND m.id = c.id
        JOIN ${e}.queue q ON q.name = COALESCE($2, m.source_name)
      ORDER BY m.created_on
      ON CONFLICT DO NOTHING
      RETURNING id
    ),
    settled AS (
      SELECT c.id, (i.id IS NOT NULL) AS inserted
      FROM candidates c LEFT JOIN ins i ON i.id = c.new_id
    ),
    removed AS (
      DELETE FROM ${e}.${t}
      WHERE name = $1 AND id IN (SELECT id FROM settled WHERE inserted)
    ),
    conflicted AS (
      UPDATE ${e}.${t} j
      SET ${Ss(e)}
      FROM settled s, ${e}.queue q
      WHERE j.name = $1
        AND j.id = s.id
        AND NOT s.inserted
        AND q.name = COALESCE($2, j.source_name)
        AND ${$s(e,t,"m.name = $1 AND m.id IN (SELECT id FROM settled WHERE NOT inserted)")}
    )
    SELECT count(*)::int AS moved FROM ins
  `}function As(e,t){return`
    SELECT j.id, gen_random_uuid() AS new_id
    FROM ${e}.${t} j
    WHERE ${so(e,t)}
      AND EXISTS (SELECT 1 FROM ${e}.queue q WHERE q.name = COALESCE($2, j.source_name))
    ORDER BY j.created_on
    LIMIT $7
    FOR UPDATE
  `}function Cs(e,t){return`
    INSERT INTO ${e}.job ${Ns}
    SELECT ${Ts(e,"p.new_id","$2")}
    FROM unnest($1::uuid[], $3::uuid[]) AS p (id, new_id)
      JOIN ${e}.${t} m ON m.name = $4 AND m.id = p.id
      JOIN ${e}.queue q ON q.name = COALESCE($2, m.source_name)
    ORDER BY m.created_on
    ON CONFLICT DO NOTHING
    RETURNING id
  `}function hs(e,t){return`
    UPDATE ${e}.${t} j
    SET ${Ss(e)}
    FROM ${e}.queue q
    WHERE j.name = $3
      AND j.id = ANY($1::uuid[])
      AND q.name = COALESCE($2, j.source_name)
      AND ${$s(e,t,"m.name = $3 AND m.id = ANY($1::uuid[])")}
  `}function Ls(e,t){let n=`
    FROM ${e}.${t} j
    LEFT JOIN ${e}.queue q ON q.name = COALESCE($2, j.source_name)
    WHERE ${so(e,t)}`;return`
    (SELECT q.name AS destination ${n} AND q.name IS NOT NULL LIMIT $7)
    UNION ALL
    (SELECT NULL AS destination ${n} AND q.name IS NULL LIMIT $7)
  `}var Rs=1e4,gs="ffffffff-ffff-ffff-ffff-ffffffffffff";function Os(e,t,n,o={}){let a=`(
          (deletion_seconds > 0 AND completed_on + deletion_seconds * interval '1s' < ${e}.job_now())
          OR
          (state < '${$.active}' AND keep_until < ${e}.job_now())
        )`;return ee(e,Ot(e,t,n,a,o),t+"deletion",o.noAdvisoryLocks)}function Is(e,t,n,o={}){return Ot(e,t,n,`state < '${$.active}'`,o)}function Ds(e,t,n,o={}){return Ot(e,t,n,`state > '${$.active}'`,o)}function lo(e,t,n,o={}){return Ot(e,t,n,"true",o)}function ws(e,t,n,o){return o==="cockroachdb"?`${e} IN (${t} ORDER BY ${e} LIMIT ${n})`:`${e} <= COALESCE((SELECT id FROM edge), '${gs}'::uuid)`}function Ot(e,t,n,o,a){let{after:r,batchSize:i=Rs,retainedBefore:s,backend:l}=a,c=`'${n.replace(Y,"''")}'`,u=r?`AND id > '${r.replace(Y,"''")}'::uuid`:"",d=`name = ${c} ${u}
        AND ${ws("id",`SELECT id FROM ${e}.${t} WHERE name = ${c} ${u}`,i,l)}`,_=`${Ke} AND completed_on <= (SELECT retained_on FROM ${e}.queue WHERE name = ${c})`,m=`${Ke} AND completed_on <= to_timestamp(${Number(s)}::float8 / 1000)`;return`
    WITH edge AS (
      SELECT id
      FROM ${e}.${t}
      WHERE name = ${c} ${u}
      ORDER BY id
      OFFSET ${i-1}
      LIMIT 1
    ),
    removed AS (
      DELETE FROM ${e}.${t}
      WHERE ${d}
        AND ${o}
      RETURNING state, completed_on
    )
    SELECT
      (SELECT id FROM edge) AS "walkCursor",
      (SELECT count(*) FROM removed)::int AS deleted,
      (SELECT count(*) FROM removed WHERE ${_})::int AS "deletedRetained"${s!==void 0?`,
      ((SELECT count(*) FROM ${e}.${t} WHERE ${d} AND ${m})
        - (SELECT count(*) FROM removed WHERE ${m}))::int AS retained`:""}
  `}var Zd="queued_count + active_count + failed_count";function js(e,t){return`
    UPDATE ${e}.queue
    SET retained_count = $2,
      retained_on = to_timestamp($3::float8 / 1000),
      total_count = ${Zd} + $2 + (
        SELECT count(*)::int
        FROM ${e}.${t} j
        WHERE j.name = $1
          AND j.completed_on > to_timestamp($3::float8 / 1000)
          AND j.completed_on <= ${e}.job_now()
          AND ${Ke}
      )
    WHERE name = $1
  `}function nt(e){return`
    UPDATE ${e}.queue
    SET retained_count = CASE WHEN retained_count IS NULL THEN NULL ELSE GREATEST(retained_count - $2, 0) END,
      total_count = GREATEST(total_count - $3, 0)
    WHERE name = $1
  `}function Us(e,t){return`
    WITH results as (
      UPDATE ${e}.job
      SET state = '${$.retry}',
        retry_limit = retry_limit + 1,
        completed_on = NULL,
        start_after = GREATEST(start_after, ${e}.job_now()),
        keep_until = GREATEST(start_after, ${e}.job_now()) + ${tt("keep_until","start_after")}
      WHERE name = $1
        AND id = ANY($2::uuid[])
        AND state = '${$.failed}'
      RETURNING 1
    )
    SELECT COUNT(*) from results
  `}function uo(e,t,n,o,a,r=!1){let i=o==="id"?"job.id = (o.data->>'id')::uuid":"job.singleton_key = o.data->>'singletonKey'",s=o==="singletonKey"&&a!=="all"?`ORDER BY job.created_on ${a==="oldest"?"ASC":"DESC"} LIMIT 1`:"",l=`
        CASE WHEN (o.data -> 'startAfter') IS NOT NULL
          THEN CASE WHEN ${Gi("o.data->>'startAfter'")}
                 THEN (o.data->>'startAfter')::timestamptz
                 ELSE ${e}.job_now() + CAST(o.data->>'startAfter' AS interval) END
          ELSE job.start_after END`,c=r?`, notified AS (
      SELECT pg_notify(${Ue(e)}, '${n}')
      FROM upd WHERE start_after <= ${e}.job_now() LIMIT 1
    )
    SELECT id FROM upd WHERE (SELECT count(*) FROM notified) >= 0`:`
    SELECT id FROM upd`;return`
    WITH o AS (SELECT $1::text::jsonb AS data),
    target AS (
      SELECT job.id
      FROM ${e}.${t} job, o
      WHERE job.name = '${n}'
        AND job.state < '${$.active}'
        AND ${i}
      ${s}
    ),
    upd AS (
      UPDATE ${e}.${t} job
      SET data = CASE WHEN (o.data -> 'data') IS NOT NULL THEN o.data->'data' ELSE job.data END,
          priority = COALESCE((o.data->>'priority')::int, job.priority),
          start_after = ${l},
          keep_until = CASE
            WHEN (o.data -> 'retentionSeconds') IS NOT NULL
              THEN (${l}) + ((o.data->>'retentionSeconds')::int * interval '1s')
            WHEN (o.data -> 'startAfter') IS NOT NULL
              THEN (${l}) + ${tt("job.keep_until","job.start_after")}
            ELSE job.keep_until END,
          expire_seconds = COALESCE((o.data->>'expireInSeconds')::int, job.expire_seconds),
          deletion_seconds = COALESCE((o.data->>'deleteAfterSeconds')::int, job.deletion_seconds),
          retry_limit = COALESCE((o.data->>'retryLimit')::int, job.retry_limit),
          retry_delay = COALESCE((o.data->>'retryDelay')::int, job.retry_delay),
          retry_backoff = COALESCE((o.data->>'retryBackoff')::bool, job.retry_backoff),
          retry_delay_max = CASE WHEN (o.data -> 'retryDelayMax') IS NOT NULL THEN (o.data->>'retryDelayMax')::int ELSE job.retry_delay_max END,
          dead_letter = CASE WHEN (o.data -> 'deadLetter') IS NOT NULL THEN o.data->>'deadLetter' ELSE job.dead_letter END,
          heartbeat_seconds = CASE WHEN (o.data -> 'heartbeatSeconds') IS NOT NULL THEN (o.data->>'heartbeatSeconds')::int ELSE job.heartbeat_seconds END,
          group_id = CASE WHEN (o.data -> 'groupId') IS NOT NULL THEN o.data->>'groupId' ELSE job.group_id END,
          group_tier = CASE WHEN (o.data -> 'groupTier') IS NOT NULL THEN o.data->>'groupTier' ELSE job.group_tier END
      FROM o
      WHERE job.id IN (SELECT id FROM target)
        AND job.state < '${$.active}'
      RETURNING job.id, job.start_after
    )${c}
  `}var co=10,eE=`interval '${co} seconds'`,xs=7200,ks=`interval '${xs} seconds'`,Eo="interval '1 hour'";function vs(e){return e*2>xs?`interval '${e*2} seconds'`:ks}function Ve(e,t=eE){return`(${e}.job_now() - ${t})`}function qs(e,t,n=ks){return`(CASE WHEN ${e}.delta_on > ${t} - ${n} THEN ${e}.delta_on END)`}function tE(e,t){let n=qs("queue",e,t),o=`round(extract(epoch from (${e} - ${n})))::int`;return`
      created_delta = COALESCE(stats."createdDelta", 0),
      completed_delta = COALESCE(stats."completedDelta", 0),
      failed_delta = COALESCE(stats."failedDelta", 0),
      delta_seconds = CASE WHEN ${o} < 0 THEN 0 ELSE ${o} END,
      delta_on = GREATEST(queue.delta_on, ${e}),
      wait_bins = COALESCE(stats."waitBins", ${Qa}),
      run_bins = COALESCE(stats."runBins", ${Qa}),
      ready_oldest_seconds = COALESCE(stats."readyOldestSeconds", 0),`}function Fs(e,t){return`s.delta_on <= ${e}.job_now() - ${t} OR s.delta_seconds IS NULL`}function Ms(e,t){return`s.delta_on >= ${e}.job_now() - (CASE WHEN ${t}.deletion_seconds > 0 AND ${t}.deletion_seconds < ${t}.retention_seconds
    THEN ${t}.deletion_seconds ELSE ${t}.retention_seconds END) * interval '1s'`}function Hs(e,t){return`CASE WHEN ${t} IS NULL OR ${t} > ${e} THEN ${t} ELSE ${e} END`}function Cn(e,t){return`s.captured_on >= ${e}.job_now() - 2 * ${t} AND s.delta_on IS NOT NULL`}function nE(e,t,n=Eo){return`
      SELECT x.id, x.captured_on, x.name, x.delta_on, x.created_delta, x.completed_delta, x.failed_delta,
        ${Hs("x.b","x.f")} AS h
      FROM (
        SELECT s.id, s.captured_on, s.name, s.delta_on, s.created_delta, s.completed_delta, s.failed_delta,
          COALESCE(
            max(CASE WHEN ${Fs(e,n)} THEN s.delta_on END)
              OVER (PARTITION BY s.name),
            min(s.delta_on) OVER (PARTITION BY s.name)
          ) AS b,
          min(CASE WHEN ${Ms(e,"q")} THEN s.delta_on END) OVER (PARTITION BY s.name) AS f
        FROM ${e}.queue_stats s
        JOIN ${e}.queue q ON q.name = s.name
        WHERE s.name = ANY(${t}) AND ${Cn(e,n)}
      ) x`}function oE(e,t,n=Eo){return`
            LEFT JOIN LATERAL (
              SELECT ${Hs("x.b","x.f")} AS h
              FROM (
                SELECT COALESCE(
                    max(s.delta_on) FILTER (WHERE ${Fs(e,n)}),
                    min(s.delta_on)
                  ) AS b,
                  min(s.delta_on) FILTER (WHERE ${Ms(e,t)}) AS f
                FROM ${e}.queue_stats s
                WHERE s.name = ${t}.name AND ${Cn(e,n)}
              ) x
            ) a ON true
            LEFT JOIN LATERAL (
              SELECT max(s.delta_on) AS top,
                sum(s.created_delta + s.completed_delta + s.failed_delta) AS settled
              FROM ${e}.queue_stats s
              WHERE s.name = ${t}.name AND ${Cn(e,n)} AND s.delta_on > a.h
            ) t ON true`}function Xs(e,t,n,o,a={}){let r=ne(n),i=a.trueUpMax??Eo,s=mo(e,"queue-stats",o),l=`
    WITH ${s.cte}win AS (
      SELECT w.*, row_number() OVER (PARTITION BY w.name ORDER BY w.delta_on, w.captured_on) AS i
      FROM (${nE(e,r,i)}) w
      WHERE w.delta_on > w.h${s.guard}
    ),
    th AS (
      SELECT w.name, w.h, array_prepend(w.h, array_agg(w.delta_on ORDER BY w.i)) AS t
      FROM win w
      GROUP BY w.name, w.h
    ),
    binned AS (
      SELECT j.name, width_bucket(j.created_on, th.t) AS cb, NULL::int AS fb, j.state
      FROM th
      JOIN ${e}.${t} j ON j.name = th.name AND j.created_on >= th.h
      UNION ALL
      SELECT j.name, NULL::int AS cb, width_bucket(j.completed_on, th.t) AS fb, j.state
      FROM th
      JOIN ${e}.${t} j ON j.name = th.name AND j.completed_on >= th.h
      WHERE j.state IN ('${$.completed}', '${$.failed}')
    ),
    grouped AS (
      SELECT name, cb, fb, state, count(*)::int AS n
      FROM binned
      WHERE cb IS NOT NULL OR fb IS NOT NULL
      GROUP BY 1, 2, 3, 4
    ),
    counted AS (
      SELECT name, cb AS i, sum(n)::int AS created, 0 AS completed, 0 AS failed
      FROM grouped WHERE cb IS NOT NULL GROUP BY 1, 2
      UNION ALL
      SELECT name, fb AS i, 0,
        COALESCE(sum(n) FILTER (WHERE state = '${$.completed}'), 0)::int,
        COALESCE(sum(n) FILTER (WHERE state = '${$.failed}'), 0)::int
      FROM grouped WHERE fb IS NOT NULL GROUP BY 1, 2
    ),
    recount AS (
      SELECT w.id, w.captured_on,
        sum(c.created)::int AS created, sum(c.completed)::int AS completed, sum(c.failed)::int AS failed
      FROM win w
      JOIN counted c ON c.name = w.name AND c.i = w.i
      GROUP BY w.id, w.captured_on
    ),
    raised AS (
      UPDATE ${e}.queue_stats s SET
        created_delta = GREATEST(s.created_delta, r.created),
        completed_delta = GREATEST(s.completed_delta, r.completed),
        failed_delta = GREATEST(s.failed_delta, r.failed)
      FROM recount r
      WHERE s.id = r.id AND s.captured_on = r.captured_on${s.guard}
        AND (r.created > s.created_delta OR r.completed > s.completed_delta OR r.failed > s.failed_delta)
      RETURNING s.id
    )
    SELECT (SELECT count(*) FROM raised)::int AS raised, ${Ps} as "pinSeconds"
    WHERE true${s.guard}
  `;return ot(l)}var aE=46,_o=aE+2,It=.01,Qa=`'{${new Array(_o).fill("NULL").join(",")}}'::int[]`,hn=64,rE="date_part('epoch', (j.started_on - GREATEST(j.created_on, j.start_after)))",iE="date_part('epoch', (j.completed_on - j.started_on))";function Ja(e){let t=Math.log(It),n=Math.log(2)/2;return`LEAST(GREATEST(${`floor((ln(GREATEST((${e})::float8, 0.001::float8)) - ${t}::float8) / ${n}::float8)::int + 1`}, 0), ${_o-1})`}function sE(e){return`LEFT JOIN LATERAL (
        SELECT array_agg(g.p) AS ps, array_agg(g.n) AS ns
        FROM (SELECT p, count(*)::int AS n FROM unnest(${e}) AS u(p) GROUP BY p) g
      ) latency ON true`}function lE(e){return e==="wait"?`floor(p / ${hn}.0)::int`:`(p % ${hn})::int`}function za(e){return`(SELECT array_agg(c.n ORDER BY s.slot)
          FROM generate_series(0, ${_o-1}) AS s(slot)
            LEFT JOIN (SELECT ${lE(e)} AS slot, sum(n)::int AS n
                       FROM unnest(latency.ps, latency.ns) AS u(p, n) GROUP BY 1) c ON c.slot = s.slot)`}function Ws(e,t,n,o=!1,a={}){let r=`j.state < '${$.active}'`,i=`${r} AND j.blocked`,s=`${r} AND NOT j.blocked AND j.start_after > ${e}.job_now()`,l=`${r} AND NOT j.blocked AND j.start_after <= ${e}.job_now()`,c=`j.state IN ('${$.completed}', '${$.failed}')`,u=Ve(e,a.lag),d=o?{select:`
        stats."createdDelta",
        stats."completedDelta",
        stats."failedDelta",
        ${za("wait")} as "waitBins",
        ${za("run")} as "runBins",
        stats."readyOldestSeconds",
        COALESCE(stats."recount" > stats."settled", false) as "trueUp",`,join:`
      LEFT JOIN (
        SELECT
            q.name,
            created."createdDelta",
            done."completedDelta",
            done."failedDelta",
            done."latencyBins",
            oldest."readyOldestSeconds",
            recreated.n + refinished.n as "recount",
            q.settled as "settled"
          FROM (
            SELECT q.name, a.h, t.top, t.settled,
              ${qs("q",u,a.resetMax)} AS w_start, ${u} AS w_end
            FROM ${e}.queue q${oE(e,"q",a.trueUpMax)}
            WHERE q.name = ANY($1::text[])
          ) q
          LEFT JOIN LATERAL (
            SELECT count(*)::int as "createdDelta"
            FROM ${e}.${t} j
            WHERE j.name = q.name AND j.created_on >= q.w_start AND j.created_on < q.w_end
          ) created ON true
          LEFT JOIN LATERAL (
            SELECT
              (count(*) FILTER (WHERE j.state = '${$.completed}'))::int as "completedDelta",
              (count(*) FILTER (WHERE j.state = '${$.failed}'))::int as "failedDelta",
              array_agg(${Ja(rE)} * ${hn} + ${Ja(iE)})
                FILTER (WHERE ${c} AND j.started_on IS NOT NULL) as "latencyBins"
            FROM ${e}.${t} j
            WHERE j.name = q.name AND j.completed_on >= q.w_start AND j.completed_on < q.w_end
          ) done ON true
          LEFT JOIN LATERAL (
            SELECT round(extract(epoch from (${e}.job_now() - min(GREATEST(j.created_on, j.start_after)))))::int as "readyOldestSeconds"
            FROM ${e}.${t} j
            WHERE j.name = q.name AND ${l}
          ) oldest ON true
          LEFT JOIN LATERAL (
            SELECT count(*)::int AS n
            FROM ${e}.${t} j
            WHERE j.name = q.name AND j.created_on >= q.h AND j.created_on < q.top
          ) recreated ON true
          LEFT JOIN LATERAL (
            SELECT count(*)::int AS n
            FROM ${e}.${t} j
            WHERE j.name = q.name AND j.completed_on >= q.h AND j.completed_on < q.top AND ${c}
          ) refinished ON true
      ) stats ON stats.name = n.name`,lateral:sE('stats."latencyBins"')}:{select:"",join:"",lateral:""};return{text:`
    SELECT
        n.name,
        COALESCE(live."deferredCount", 0) as "deferredCount",
        COALESCE(live."queuedCount", 0) as "queuedCount",
        COALESCE(live."readyCount", 0) as "readyCount",
        COALESCE(live."blockedCount", 0) as "blockedCount",
        COALESCE(live."activeCount", 0) as "activeCount",
        COALESCE(live."failedCount", 0) as "failedCount",
        COALESCE(live."liveCount", 0) as "liveCount",
        since."retainedSince",
        since."retainedRecent",
        since."retainedFrom",${d.select}
        singletons."singletonsActive"
      FROM unnest($1::text[]) AS n(name)
      LEFT JOIN (
        SELECT
            j.name,
            (count(*) FILTER (WHERE ${s}))::int as "deferredCount",
            (count(*) FILTER (WHERE ${i}))::int as "blockedCount",
            (count(*) FILTER (WHERE ${l}))::int as "readyCount",
            (count(*) FILTER (WHERE ${r}))::int as "queuedCount",
            (count(*) FILTER (WHERE j.state = '${$.active}'))::int as "activeCount",
            (count(*) FILTER (WHERE j.state = '${$.failed}'))::int as "failedCount",
            count(*)::int as "liveCount"
          FROM ${e}.${t} j
          WHERE j.name = ANY($1::text[]) AND ${Za}
          GROUP BY 1
      ) live ON live.name = n.name
      LEFT JOIN LATERAL (
        SELECT qr.retained_on as "retainedFrom",
          (SELECT count(*)::int
            FROM ${e}.${t} j
            WHERE j.name = qr.name
              AND j.completed_on > qr.retained_on
              AND j.completed_on <= ${u}
              AND ${Ke}) as "retainedSince",
          (SELECT count(*)::int
            FROM ${e}.${t} j
            WHERE j.name = qr.name
              AND j.completed_on > GREATEST(qr.retained_on, ${u})
              AND j.completed_on <= ${e}.job_now()
              AND ${Ke}) as "retainedRecent"
        FROM ${e}.queue qr
        WHERE qr.name = n.name
      ) since ON true
      LEFT JOIN (
        SELECT j.name, array_agg(j.singleton_key) as "singletonsActive"
          FROM ${e}.${t} j
          WHERE j.name = ANY($1::text[])
            AND j.state = '${$.active}'
            AND j.policy IN ('${R.singleton}','${R.stately}')
          GROUP BY 1
      ) singletons ON singletons.name = n.name${d.join}
      ${d.lateral}
  `,values:[n]}}function Bs(e){let t='queue.retained_on IS NOT DISTINCT FROM stats."retainedFrom"',n='COALESCE(stats."liveCount", 0)',o=`CASE WHEN ${t} THEN queue.retained_count + COALESCE(stats."retainedSince", 0) ELSE queue.retained_count END`;return`
      retained_count = ${o},
      retained_on = CASE WHEN ${t} AND queue.retained_on IS NOT NULL THEN GREATEST(queue.retained_on, ${e}) ELSE queue.retained_on END,
      total_count = CASE
        WHEN queue.retained_count IS NULL THEN GREATEST(queue.total_count, ${n})
        WHEN ${t} THEN ${n} + ${o} + COALESCE(stats."retainedRecent", 0)
        ELSE queue.total_count
      END,`}var uE=60,Ps="EXTRACT(EPOCH FROM (clock_timestamp() - transaction_timestamp()))::float8";function Ys(e,t,n,o,a,r={}){let i=Ws(e,t,n,a,r),s=a?tE(Ve(e,r.lag),r.resetMax):"",l=i.text.replaceAll("$1::text[]",ne(n)),c=mo(e,"queue-stats",o),u=c.cte?`released AS (
      UPDATE ${e}.queue SET monitor_claim_on = NULL
      FROM (
        SELECT name
        FROM ${e}.queue
        WHERE name = ANY(${ne(n)}) AND NOT (SELECT got FROM lock)
        ORDER BY name
        FOR NO KEY UPDATE
      ) r
      WHERE queue.name = r.name
    ),
    `:"",d=`
    WITH ${c.cte}${u}stats AS (SELECT * FROM (${l}) agg WHERE true${c.guard})
    UPDATE ${e}.queue SET
      deferred_count = COALESCE(stats."deferredCount", 0),
      blocked_count = COALESCE(stats."blockedCount", 0),
      queued_count = COALESCE(stats."queuedCount", 0),
      ready_count = COALESCE(stats."readyCount", 0),
      active_count = COALESCE(stats."activeCount", 0),
      failed_count = COALESCE(stats."failedCount", 0),
      ${Bs(Ve(e,r.lag))}${s}
      singletons_active = stats."singletonsActive",
      monitor_on = ${e}.job_now(),
      ready_history = (
        SELECT COALESCE(array_agg(v ORDER BY ord), '{}'::int[])
        FROM (
          SELECT v, ord
          FROM (
            SELECT COALESCE(stats."readyCount", 0)::int AS v, 0::bigint AS ord
            UNION ALL
            SELECT h.v, h.ord
            FROM unnest(COALESCE(queue.ready_history, '{}'::int[])) WITH ORDINALITY AS h(v, ord)
          ) merged
          ORDER BY ord
          LIMIT ${uE}
        ) capped
      )
    FROM (
      SELECT name
      FROM ${e}.queue
      WHERE name = ANY(${ne(n)})${c.guard}
        AND (SELECT count(*) FROM stats) >= 0
      ORDER BY name
      FOR NO KEY UPDATE
    ) q
    LEFT JOIN stats ON stats.name = q.name
    WHERE queue.name = q.name${c.guard}
    RETURNING
      queue.name,
      queue.queued_count as "queuedCount",
      queue.warning_queued as "warningQueueSize",${a?`
      COALESCE(stats."trueUp", false) as "trueUp",`:""}
      ${Ps} as "pinSeconds"
  `;return ot(d)}function Gs(e,t,n,o={}){let r=Ws(e,t,[n]).text.replaceAll("$1::text[]",ne([n])),i=mo(e,"queue-stats",o.noAdvisoryLocks||o.firstCapture);return`
    WITH ${i.cte}stats AS (SELECT * FROM (${r}) agg WHERE true${i.guard})
    UPDATE ${e}.queue SET
      deferred_count = COALESCE(stats."deferredCount", 0),
      blocked_count = COALESCE(stats."blockedCount", 0),
      queued_count = COALESCE(stats."queuedCount", 0),
      ready_count = COALESCE(stats."readyCount", 0),
      active_count = COALESCE(stats."activeCount", 0),
      failed_count = COALESCE(stats."failedCount", 0),
      ${Bs(Ve(e))}
      singletons_active = stats."singletonsActive",
      monitor_on = ${e}.job_now()
    FROM (
      SELECT q.name
      FROM unnest(${ne([n])}) AS q(name)
    ) q
    LEFT JOIN stats ON stats.name = q.name
    WHERE queue.name = q.name${i.guard}
    RETURNING
      queue.name,
      queue.deferred_count as "deferredCount",
      queue.queued_count as "queuedCount",
      queue.ready_count as "readyCount",
      queue.active_count as "activeCount",
      queue.failed_count as "failedCount",
      queue.total_count as "totalCount",
      queue.created_delta as "createdDelta",
      queue.completed_delta as "completedDelta",
      queue.failed_delta as "failedDelta",
      queue.delta_seconds as "deltaSeconds",
      queue.delta_on as "deltaOn",
      queue.monitor_on as "capturedOn"
  `}function ne(e){return`ARRAY[${e.map(n=>`'${n.replace(Y,"''")}'`).join(",")}]::text[]`}function Qs(e){return`'${JSON.stringify(e).replace(Y,"''")}'`}function ot(e){return`
    BEGIN;
    SET LOCAL lock_timeout = 30000;
    SET LOCAL idle_in_transaction_session_timeout = 30000;
    ${Array.isArray(e)?e.join(`;
`):e};
    COMMIT;
  `}function ee(e,t,n,o){let a=Array.isArray(t)?t:[t];return ot(o?a:[cE(e,n),...a])}function Js(e,t){return`('x' || encode(sha224((current_database() || '.pgboss.${bn(e)}${t||""}')::bytea), 'hex'))::bit(64)::bigint`}function cE(e,t){return`SELECT pg_advisory_xact_lock(${Js(e,t)})`}function mo(e,t,n){return n?{cte:"",guard:""}:{cte:`lock AS MATERIALIZED (SELECT pg_try_advisory_xact_lock(${Js(e,t)}) AS got),
    `,guard:" AND (SELECT got FROM lock)"}}function zs(e,t){return`SELECT version::int/(version::int-${t}) from ${e}.version`}function Ks(e,t,n){let{queued:o,byKey:a,byData:r,byId:i,after:s}=n,l=1,c=[];if(i&&(++l,c.push(`AND id = $${l}`)),a&&(++l,c.push(`AND singleton_key = $${l}`)),r&&(++l,c.push(`AND data @> $${l}::text::jsonb`)),o&&c.push(`AND state < '${$.active}'`),s){let u=`$${++l}::timestamptz`,d=`$${++l}::uuid`;c.push(`AND created_on >= ${u}`),c.push(`AND (created_on, id) > (${u}, ${d})`)}return`
    SELECT ${On}
    FROM ${e}.${t}
    WHERE name = $1
      ${c.join(`
      `)}
    ORDER BY created_on, id
    LIMIT $${++l}
    `}function Vs(e,t){return`
    SELECT ${On}
    FROM ${e}.${t}
    WHERE name = $1
      AND id = $2
    `}function Zs(e,t){let n=`
    INSERT INTO ${e}.job_dependency (child_name, child_id, parent_name, parent_id)
    SELECT child_name, child_id, parent_name, parent_id
    FROM json_to_recordset($1::text::json) AS x (
      child_name text,
      child_id uuid,
      parent_name text,
      parent_id uuid
    )
    ON CONFLICT DO NOTHING
  `;return t?n.replace("$1",()=>Qs(t)):n}function el(e,t=!1){return`
    SELECT parent_name as "parentName", parent_id as "parentId"
    FROM ${e}.job_dependency
    WHERE child_name = $1 AND child_id = $2
      ${t?"AND (parent_name, parent_id) > ($3, $4::uuid)":""}
    ORDER BY parent_name, parent_id
    LIMIT ${t?"$5":"$3"}
  `}function tl(e,t=!1){return`
    SELECT child_name as "childName", child_id as "childId"
    FROM ${e}.job_dependency
    WHERE parent_name = $1 AND parent_id = $2
      ${t?"AND (child_name, child_id) > ($3, $4::uuid)":""}
    ORDER BY child_name, child_id
    LIMIT ${t?"$5":"$3"}
  `}var dE=1e4;function po(e,t,n,o,a={}){let{after:r,batchSize:i=dE,noAdvisoryLocks:s,backend:l}=a,c=`'${n.replace(Y,"''")}'`,u=r?`AND ${o}_id > '${r.replace(Y,"''")}'::uuid`:"",d=r?`AND j.id > '${r.replace(Y,"''")}'::uuid`:"",_=`COALESCE((SELECT id FROM edge), '${gs}'::uuid)`,m=`
    WITH edge AS (
      SELECT ${o}_id AS id
      FROM ${e}.job_dependency
      WHERE ${o}_name = ${c} ${u}
      ORDER BY ${o}_id
      OFFSET ${i-1}
      LIMIT 1
    ),
    removed AS (
      DELETE FROM ${e}.job_dependency d
      WHERE ${o}_name = ${c} ${u}
        AND ${ws(`${o}_id`,`SELECT ${o}_id FROM ${e}.job_dependency WHERE ${o}_name = ${c} ${u}`,i,l)}
        AND NOT EXISTS (
          SELECT 1 FROM ${e}.${t} j
          WHERE j.name = ${c} ${d}
            AND j.id <= ${_}
            AND j.id = d.${o}_id
        )
      RETURNING 1
    )
    SELECT
      (SELECT id FROM edge) AS "walkCursor",
      (SELECT count(*) FROM removed)::int AS deleted
  `;return ee(e,m,t+"cleanupDependencies",s)}function nl(e,t){return`SELECT ${no("created_on")} AS "createdOn" FROM ${e}.${t} WHERE name = $1 AND id = $2::uuid`}function ol(e,t,n=!1){return`
    SELECT DISTINCT singleton_key as "singletonKey"
    FROM ${e}.${t}
    WHERE name = $1
      AND state = '${$.failed}'
      AND policy = '${R.key_strict_fifo}'
      ${n?"AND singleton_key > $2":""}
    ORDER BY "singletonKey"
    LIMIT ${n?"$3":"$2"}
    `}function al(e,t){let n=EE(e,t);return t.noAdvisoryLocks?n:ee(e,n,"bamClaim")}function EE(e,{useLiveness:t=!1,pendingOnly:n=!1}={}){let o=`NOT EXISTS (
    SELECT 1 FROM ${e}.bam p
    WHERE p.version = c.version
      AND p.table_name = c.table_name
      AND p.created_on < c.created_on
      AND p.status <> 'completed'
  )`;if(!t)return`
      WITH candidate AS (
        SELECT c.id, c.status AS prior_status, c.started_on AS prior_started_on
        FROM ${e}.bam c
        WHERE ${n?"c.status = 'pending'":`(
          c.status IN ('pending', 'failed')
          OR (c.status = 'in_progress' AND c.started_on < ${e}.job_now() - interval '${Ga} seconds')
        )`}
        AND ${o}
        AND NOT EXISTS (
          SELECT 1 FROM ${e}.bam g
          WHERE g.status = 'in_progress' AND g.started_on >= ${e}.job_now() - interval '${Ga} seconds'
        )
        ORDER BY (c.status != 'pending'), c.created_on
        LIMIT 1
      )
      UPDATE ${e}.bam b
      SET status = 'in_progress', started_on = ${e}.job_now()
      FROM candidate
      WHERE b.id = candidate.id
        AND b.status = candidate.prior_status
        AND b.started_on IS NOT DISTINCT FROM candidate.prior_started_on
      RETURNING b.id, b.name, b.version, b.status, b.queue, b.table_name as "table", b.command, b.error,
                b.created_on as "createdOn", b.started_on as "startedOn", b.completed_on as "completedOn",
                (candidate.prior_status <> 'pending') as reattempt,
                candidate.prior_status as "priorStatus", candidate.prior_started_on::text as "priorStartedOn",
                b.started_on::text as "claimedStartedOn"
    `;let a=i=>`EXISTS (
    SELECT 1 FROM pg_locks l
    WHERE l.locktype = 'relation'
      AND l.granted
      AND l.mode = 'ShareUpdateExclusiveLock'
      AND l.database = (SELECT oid FROM pg_database WHERE datname = current_database())
      AND l.relation = to_regclass(quote_ident('${P(e)}') || '.' || quote_ident(${i}))
  )`,r=(i,s)=>`(
    ${i} < ${e}.job_now() - interval '${kd} seconds'
    AND NOT ${a(s)}
  )`;return`
    WITH candidate AS (
      SELECT c.id, c.status AS prior_status, c.started_on AS prior_started_on
      FROM ${e}.bam c
      WHERE ${n?"c.status = 'pending'":`(
        c.status IN ('pending', 'failed')
        OR (c.status = 'in_progress' AND ${r("c.started_on","c.table_name")})
      )`}
      AND ${o}
      AND NOT EXISTS (
        SELECT 1 FROM ${e}.bam g
        WHERE g.status = 'in_progress' AND NOT ${r("g.started_on","g.table_name")}
      )
      ORDER BY (c.status != 'pending'), c.created_on
      LIMIT 1
      FOR UPDATE OF c SKIP LOCKED
    )
    UPDATE ${e}.bam b
    SET status = 'in_progress', started_on = ${e}.job_now()
    FROM candidate
    WHERE b.id = candidate.id
      AND b.status = candidate.prior_status
      AND b.started_on IS NOT DISTINCT FROM candidate.prior_started_on
    RETURNING b.id, b.name, b.version, b.status, b.queue, b.table_name as "table", b.command, b.error,
              b.created_on as "createdOn", b.started_on as "startedOn", b.completed_on as "completedOn",
              (candidate.prior_status <> 'pending') as reattempt,
              candidate.prior_status as "priorStatus", candidate.prior_started_on::text as "priorStartedOn",
              b.started_on::text as "claimedStartedOn"
  `}function rl(e,t){let n=t.match(/CREATE\s+(?:UNIQUE\s+)?INDEX\s+CONCURRENTLY\s+(?:IF\s+NOT\s+EXISTS\s+)?("?[\w$]+"?)/i);return n?`DROP INDEX CONCURRENTLY IF EXISTS ${e}.${n[1]}`:null}function il(e,t){let n=t.match(/CREATE\s+(?:UNIQUE\s+)?INDEX\s+CONCURRENTLY\s+(?:IF\s+NOT\s+EXISTS\s+)?"?([\w$]+)"?/i);return n?`
    SELECT NOT i.indisvalid AS invalid
    FROM pg_class c
    JOIN pg_index i ON i.indexrelid = c.oid
    JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE n.nspname = '${P(e).replace(Y,"''")}' AND c.relname = '${n[1].replace(Y,"''")}'
  `:null}function sl(e,t,n,o,a){let r=o==null?"NULL":`'${o.replace(Y,"''")}'::timestamptz`;return`
    UPDATE ${e}.bam
    SET status = '${n.replace(Y,"''")}', started_on = ${r}
    WHERE id = '${t}'
      AND status = 'in_progress'
      AND started_on = '${a.replace(Y,"''")}'::timestamptz
  `}function ll(e,t){return`
    UPDATE ${e}.bam
    SET status = 'completed', completed_on = ${e}.job_now(), error = NULL
    WHERE id = '${t}'
  `}function ul(e){return/^\s*(?:CREATE\s+(?:UNIQUE\s+)?INDEX|DROP\s+INDEX)\s+CONCURRENTLY\b/i.test(e)}function fo(e){return`/* pgboss bam ${e} */`}function cl(e){return`
    SELECT pg_cancel_backend(pid) AS cancelled
    FROM pg_stat_activity
    WHERE datname = current_database()
      AND pid <> pg_backend_pid()
      AND state = 'active'
      AND query LIKE '${fo(e)}%'
  `}function dl(e,t,n){let o=n.replace(/'/g,"''");return`
    UPDATE ${e}.bam
    SET status = 'failed', error = '${o}', completed_on = ${e}.job_now()
    WHERE id = '${t}'
  `}function El(e){return`
    SELECT status, count(*)::int as count, max(created_on) as "lastCreatedOn"
    FROM ${e}.bam
    GROUP BY status
    ORDER BY status
  `}function _l(e,t=!1){let n=o=>`(SELECT ${o} FROM ${e}.bam WHERE id = $1::uuid)`;return`
    SELECT id, name, version, status, queue, table_name as "table", command, error,
           created_on as "createdOn", started_on as "startedOn", completed_on as "completedOn"
    FROM ${e}.bam
    ${t?`WHERE (version, created_on, id) > (${n("version")}, ${n("created_on")}, $1::uuid)`:""}
    ORDER BY version, created_on, id
    LIMIT ${t?"$2":"$1"}
  `}function ml(e){return`SELECT 1 FROM ${e}.bam WHERE id = $1::uuid`}function pl(e){return`SELECT to_regclass('${e}.${j}') as name`}function fl(e){return`SELECT table_name as "table", policy FROM ${e}.queue WHERE partition = true`}function bl(e){return`SELECT command FROM ${e}.bam WHERE status <> 'completed'`}function Dt(e){let t=e.match(/CREATE\s+(?:UNIQUE\s+)?INDEX\s+(?:CONCURRENTLY\s+)?(?:IF\s+NOT\s+EXISTS\s+)?"?([\w$]+)"?/i);return t?t[1]:null}var _E={1:R.short,2:R.singleton,3:R.stately,6:R.exclusive,8:R.key_strict_fifo,10:R.key_strict_fifo},mE=[4,7,9,11,12,13,14,15,16,17],Nl=["version","queue","schedule","subscription","bam","warning","queue_stats","job_dependency","instance"];function ve(e){return e?Qe.partitioned:Qe.nonPartitioned}function Ze(e,t){return e.split(Qe.schemaToken).join(t)}function pE(e){return e.slice(e.indexOf("(")+1,e.indexOf(")")).split(",").map(n=>n.trim().replace(/\s+DEFAULT\s+.*$/i,"")).filter(Boolean).map(n=>n.split(/\s+/).slice(1).join(" ")).join(", ")}function Tl(e,t=!0){let n=ve(t),o=n.tables.map(r=>`${e}.${r}`).join(", ");return[`DROP FUNCTION IF EXISTS ${n.functions.map(r=>`${e}.${r.name}(${pE(r.def)})`).join(", ")};`,`DROP TABLE IF EXISTS ${o};`,`DROP TYPE IF EXISTS ${e}.job_state;`].join(`
`)}var $l=Qe.partitioned.enum;function Sl(e,t,n=[]){let o=[...ve(t).tables];if(t)for(let a of n)o.push(a.table);return o}function yl(e,t,n=[]){let o=new Set(Nl),a=new Map,r=[];for(let s of ve(t).columns){if(s.table===pe){r.push(s.column);continue}if(!o.has(s.table))continue;let l=a.get(s.table);l||a.set(s.table,l={table:s.table,columns:[],defaults:{},types:{}}),l.columns.push(s.column),l.types[s.column]={type:Ze(s.type,e),notNull:s.notNull},s.default!=null&&(l.defaults[s.column]=Ze(s.default,e))}let i=[...a.values()];if(i.push({table:pe,columns:r}),t){i.push({table:j,columns:r});for(let s of n)i.push({table:s.table,columns:r})}return i}function Al(e,t){let n=new Set(Nl),o=new Map;for(let{table:a,def:r}of ve(t).constraints){if(!n.has(a))continue;(o.get(a)??o.set(a,[]).get(a)).push(Ze(r,e))}return[...o].map(([a,r])=>({table:a,constraints:r}))}function Cl(e,t,n={}){return ve(t).functions.map(o=>{let a=Ze(o.def,e);return o.name==="job_now"&&n.clockOverride&&(a=a.replace(Nt(a),` ${or(e)} `)),{name:o.name,expectedBody:yn(Nt(a)),definition:a.replace(/\s+/g," ").trim()}})}function hl(e,t,n=[]){let o=(s,l,c)=>{let u=Ze(c,e);return{name:s,table:l,keys:Tn(u),include:Nn(u),predicate:$n(u),definition:Sn(u)}},a=t?j:pe,r=[],i=[];for(let s of ve(t).indexes){r.push(o(s.name,s.table,s.def));let l=s.table===a?s.name.match(/_i(\d+)$/):null;l&&i.push({n:Number(l[1]),def:s.def})}if(t)for(let s of n)for(let{n:l,def:c}of i)!mE.includes(l)&&_E[l]!==s.policy||r.push(o(`${s.table}_i${l}`,s.table,c.split(j).join(s.table)));return r}var Je={minPages:128,maxEntriesPerPage:5,minSizeRatio:4,maxIndexBytes:2*1024*1024*1024},fE=`LEFT JOIN LATERAL (
      SELECT COALESCE(sum(COALESCE(ts.avg_width, xs.avg_width, 0)), 0) AS key_width
      FROM unnest(x.indkey::int2[]) WITH ORDINALITY AS k(attnum, pos)
      LEFT JOIN pg_attribute a ON a.attrelid = x.indrelid AND a.attnum = k.attnum
      LEFT JOIN pg_stats ts ON ts.schemaname = n.nspname AND ts.tablename = t.relname AND ts.attname = a.attname
      LEFT JOIN pg_attribute ia ON ia.attrelid = i.oid AND ia.attnum = k.pos::int2
      LEFT JOIN pg_stats xs ON xs.schemaname = n.nspname AND xs.tablename = i.relname AND xs.attname = ia.attname
    ) w ON true`,bE="GREATEST(ceil((i.reltuples * (w.key_width + 20)) / 8192.0), 1)",Ll=`
      floor(i.reltuples)::float8 as entries,
      pg_relation_size(i.oid)::float8 as bytes,`;function An(e,t,n){return e==null?t:((0,ze.default)(typeof e=="number"&&Number.isFinite(e)&&e>=0,`configuration assert: reindex.${n} must be a finite number >= 0`),e)}function wt(e,t){return t?.length?`t.relname = ANY(${ne(t)})`:`t.relname IN (SELECT table_name FROM ${e}.queue UNION SELECT '${pe}' UNION SELECT '${j}')`}function jt(e,t,n){let o=An(n?.minPages,Je.minPages,"minPages"),a=An(n?.maxEntriesPerPage,Je.maxEntriesPerPage,"maxEntriesPerPage"),r=An(n?.minSizeRatio,Je.minSizeRatio,"minSizeRatio");return`
    SELECT
      i.relname as name,
      t.relname as table,
      i.relpages as pages,
      ${Ll}
      pg_has_role(current_user, i.relowner, 'USAGE') as owned
    FROM pg_class i
    JOIN pg_index x ON x.indexrelid = i.oid
    JOIN pg_class t ON t.oid = x.indrelid
    JOIN pg_namespace n ON n.oid = i.relnamespace
    ${fE}
    WHERE n.nspname = '${P(e).replace(Y,"''")}'
      AND i.relkind = 'i'
      AND x.indisvalid
      AND ${wt(e,t)}
      AND i.relpages > ${o}
      AND i.reltuples >= 0
      AND i.reltuples / GREATEST(i.relpages, 1) < ${a}
      AND i.relpages > ${r} * ${bE}
    ORDER BY pg_relation_size(i.oid) DESC
  `}function bo(e,t){return`
    SELECT
      i.relname as name,
      t.relname as table,
      i.relpages as pages,
      ${Ll}
      pg_has_role(current_user, i.relowner, 'USAGE') as owned
    FROM pg_class i
    JOIN pg_index x ON x.indexrelid = i.oid
    JOIN pg_class t ON t.oid = x.indrelid
    JOIN pg_namespace n ON n.oid = i.relnamespace
    WHERE n.nspname = '${P(e).replace(Y,"''")}'
      AND i.relkind = 'i'
      AND x.indisvalid
      AND ${wt(e,t)}
    ORDER BY pg_relation_size(i.oid) DESC
  `}function No(e,t,n=!1,o=!1){let a=n?"":"AND NOT EXISTS (SELECT 1 FROM pg_stat_progress_create_index p WHERE p.relid = x.indrelid)",r=o?"":"AND pg_has_role(current_user, i.relowner, 'USAGE')";return`
    SELECT i.relname as name
    FROM pg_class i
    JOIN pg_index x ON x.indexrelid = i.oid
    JOIN pg_class t ON t.oid = x.indrelid
    JOIN pg_namespace n ON n.oid = i.relnamespace
    WHERE n.nspname = '${P(e).replace(Y,"''")}'
      AND i.relkind = 'i'
      AND NOT x.indisvalid
      AND i.relname ~ '_ccnew[0-9]*$'
      AND ${wt(e,t)}
      ${r}
      ${a}
  `}function Rl(e){return`"${e.replace(/"/g,'""')}"`}var gl={backends:"SELECT max(age(backend_xmin)) FROM pg_catalog.pg_stat_activity WHERE backend_xmin IS NOT NULL AND (xact_start IS NULL OR xact_start < $1)",slots:"SELECT max(age(xmin)) FROM pg_catalog.pg_replication_slots WHERE xmin IS NOT NULL",slotsCatalog:"SELECT max(age(catalog_xmin)) FROM pg_catalog.pg_replication_slots WHERE catalog_xmin IS NOT NULL",standbys:"SELECT max(age(backend_xmin)) FROM pg_catalog.pg_stat_replication WHERE backend_xmin IS NOT NULL",prepared:"SELECT max(age(transaction)) FROM pg_catalog.pg_prepared_xacts"},Ut=Object.keys(gl);function To(e,t=Ut){(0,ze.default)(t.length,"getXminHorizon requires at least one source");let n=t.map(r=>`(${gl[r]}) as "${r}"`),o=t.includes("backends")?`,
      (SELECT to_jsonb(h) FROM (
        SELECT
          pid,
          application_name                                    as "applicationName",
          usename::text                                       as "userName",
          state,
          age(backend_xmin)                                   as age,
          extract(epoch from (now() - xact_start))::int       as "xactSeconds"
        FROM pg_catalog.pg_stat_activity
        WHERE backend_xmin IS NOT NULL
          AND (xact_start IS NULL OR xact_start < $1)
          AND pid <> pg_backend_pid()
        ORDER BY age(backend_xmin) DESC, xact_start NULLS LAST
        LIMIT 1
      ) h) as "backendHolder",
      (SELECT count(*)::int FROM pg_catalog.pg_stat_activity
        WHERE backend_xmin IS NOT NULL AND xact_start IS NULL
          AND pid <> pg_backend_pid()) as "opaqueBackends",
      current_setting('application_name') as "selfApplicationName"`:"";return{text:`
    SELECT
      ${n.join(`,
      `)},
      (SELECT max(extract(epoch from (now() - xact_start)))::int
         FROM pg_catalog.pg_stat_activity
        WHERE backend_xmin IS NOT NULL AND xact_start IS NOT NULL) as "oldestTransactionSeconds"${o}
  `,values:t.includes("backends")?[e]:[]}}function Ol(e,t){return`
    SELECT t.relname as name,
      s.n_live_tup as "liveTuples",
      s.n_dead_tup as "deadTuples",
      (extract(epoch from GREATEST(s.last_autovacuum, s.last_vacuum)) * 1000)::float8 as "lastVacuum",
      extract(epoch from (now() - GREATEST(s.last_autovacuum, s.last_vacuum)))::int as "vacuumAgeSeconds",
      coalesce((SELECT option_value::int FROM pg_options_to_table(t.reloptions)
                 WHERE option_name = 'autovacuum_vacuum_threshold'),
               current_setting('autovacuum_vacuum_threshold')::int) as "threshold",
      coalesce((SELECT option_value::float8 FROM pg_options_to_table(t.reloptions)
                 WHERE option_name = 'autovacuum_vacuum_scale_factor'),
               current_setting('autovacuum_vacuum_scale_factor')::float8) as "scaleFactor",
      coalesce((SELECT option_value::boolean FROM pg_options_to_table(t.reloptions)
                 WHERE option_name = 'autovacuum_enabled'), true) as "autovacuumEnabled"
    FROM pg_catalog.pg_class t
    JOIN pg_catalog.pg_namespace n ON n.oid = t.relnamespace
    JOIN pg_catalog.pg_stat_user_tables s ON s.relid = t.oid
    WHERE n.nspname = '${P(e).replace(Y,"''")}'
      AND t.relkind = 'r'
      AND ${wt(e,t)}
  `}function $o(e,t){return`REINDEX INDEX CONCURRENTLY ${e}.${Rl(t)}`}function So(e,t){return`DROP INDEX CONCURRENTLY IF EXISTS ${e}.${Rl(t)}`}function Il(e,t,n){return t.length?[...n.map(({name:o})=>So(e,o)),...t.map(({name:o})=>$o(e,o))]:[]}var at={now:()=>Date.now(),setTimeout:(e,t)=>setTimeout(e,t),clearTimeout:e=>clearTimeout(e),setInterval:(e,t)=>setInterval(e,t),clearInterval:e=>clearInterval(e)};function rt(e){return typeof e.attach=="function"}var X={MAX_EXPIRATION_HOURS:24,MAX_JOB_EXPIRATION_DAYS:14,MIN_POLLING_INTERVAL_MS:500,MAX_RETENTION_DAYS:365},Ao=["noSkipLocked","noMultiMutationCte","noTablePartitioning","noDeferrableConstraints","noAdvisoryLocks","noCoveringIndexes","noAddColumnBackfill","noListenNotify","noIndexProgressView","noReindex","noMonitorVacuum","noTransactionalHeartbeat","inlineTableIndexes"],yo={postgres:{kind:"standard",flags:{}},cockroachdb:{kind:"distributed",flags:{noSkipLocked:!0,noMultiMutationCte:!0,noTablePartitioning:!0,noDeferrableConstraints:!0,noAdvisoryLocks:!0,noCoveringIndexes:!0,noAddColumnBackfill:!0,noListenNotify:!0,noIndexProgressView:!0,noReindex:!0,noMonitorVacuum:!0,noTransactionalHeartbeat:!0,inlineTableIndexes:!0}},yugabytedb:{kind:"distributed",flags:{noAdvisoryLocks:!0,noTablePartitioning:!0,noIndexProgressView:!0,noReindex:!0,noMonitorVacuum:!0}},citus:{kind:"distributed",flags:{}},pglite:{kind:"embedded",flags:{}}};function xt(e,t="Name"){(0,N.default)(/^[\w.\-/]+$/.test(e),`${t} can only contain alphanumeric characters, underscores, hyphens, periods, or forward slashes`)}function Co(e={}){(0,N.default)(!("deadLetter"in e)||e.deadLetter===null||typeof e.deadLetter=="string","deadLetter must be a string"),(0,N.default)(!("notify"in e)||typeof e.notify=="boolean","notify must be a boolean"),e.deadLetter&&xt(e.deadLetter,"deadLetter"),go(e),Ro(e),Lo(e),Io(e),Oo(e)}var $E=/^\d{4}-\d{2}-\d{2}/,SE=/^(?:[T ]\d{2}(?::\d{2}(?::\d{2}(?:[.,]\d+)?)?)?)?$/;function kt(e){return $E.test(e)&&SE.test(e.slice(10))?e+"Z":e}function le(e){let t,n,o;if(typeof e[0]=="string")t=e[0],n=e[1],(0,N.default)(typeof n!="function","send() cannot accept a function as the payload.  Did you intend to use work()?"),o=e[2];else if(typeof e[0]=="object"){(0,N.default)(e.length===1,"send object API only accepts 1 argument");let a=e[0];(0,N.default)(a,"boss requires all jobs to have a name"),t=a.name,n=a.data,o=a.options}return o=o||{},(0,N.default)(t,"boss requires all jobs to have a queue name"),(0,N.default)(typeof o=="object","options should be an object"),o={...o},(0,N.default)(!("priority"in o)||Number.isInteger(o.priority),"priority must be an integer"),o.priority=o.priority||0,o.startAfter=o.startAfter instanceof Date&&typeof o.startAfter.toISOString=="function"?o.startAfter.toISOString():+o.startAfter>0?""+o.startAfter:typeof o.startAfter=="string"?kt(o.startAfter):void 0,go(o),Ro(o),Lo(o),Io(o),vt(o),Oo(o),{name:t,data:n,options:o}}var Dl=["newest","oldest","all"];function ho(e,{upsert:t=!1}={}){let n=t?"upsert()":"update()",o,a,r;if(typeof e[0]=="string")o=e[0],a=e[1],r=e[2];else if(typeof e[0]=="object"){(0,N.default)(e.length===1,`${n} object API only accepts 1 argument`);let u=e[0];(0,N.default)(u,"boss requires all jobs to have a name"),o=u.name,a=u.data,r=u.options}(0,N.default)(o,"boss requires all jobs to have a queue name"),(0,N.default)(typeof a!="function",`${n} cannot accept a function as the payload.  Did you intend to use work()?`);let i={...r||{}};(0,N.default)(typeof i=="object","options should be an object");let{id:s,singletonKey:l,match:c}=i;if((0,N.default)(!!s!=!!l,`${n} requires exactly one of id or singletonKey`),(0,N.default)(!(s&&c!==void 0),"match is only valid when targeting jobs by singletonKey"),(0,N.default)(c===void 0||Dl.includes(c),`match must be one of: ${Dl.join(", ")}`),(0,N.default)(!("priority"in i)||Number.isInteger(i.priority),"priority must be an integer"),"startAfter"in i){let u=i.startAfter;i.startAfter=u instanceof Date&&typeof u.toISOString=="function"?u.toISOString():typeof u=="number"&&Number.isFinite(u)?""+u:typeof u=="string"?kt(u):void 0}return go(i),Ro(i),Lo(i),Io(i),vt(i),Oo(i),{name:o,data:a,options:i}}function vt(e){!("group"in e)||e.group===void 0||e.group===null||((0,N.default)(typeof e.group=="object","group must be an object"),(0,N.default)(typeof e.group.id=="string"&&e.group.id.length>0,"group.id must be a non-empty string"),(0,N.default)(!("tier"in e.group)||typeof e.group.tier=="string"&&e.group.tier.length>0,"group.tier must be a non-empty string if provided"))}function vl(e){(0,N.default)(Array.isArray(e),"flow requires an array of jobs"),(0,N.default)(e.length>=2,"flow requires at least 2 jobs");let t=new Set;for(let s of e)(0,N.default)(typeof s.ref=="string"&&s.ref.length>0,"each flow job must have a non-empty ref"),(0,N.default)(!t.has(s.ref),`duplicate ref: "${s.ref}"`),t.add(s.ref),(0,N.default)(typeof s.name=="string"&&s.name.length>0,"each flow job must have a non-empty name"),xt(s.name);let n=e.some(s=>s.dependsOn&&s.dependsOn.length>0);(0,N.default)(n,"flow requires at least one job with dependsOn");for(let s of e)if(s.dependsOn){(0,N.default)(Array.isArray(s.dependsOn),`dependsOn for ref "${s.ref}" must be an array`);for(let l of s.dependsOn)(0,N.default)(typeof l=="string"&&l.length>0,"dependsOn entries must be non-empty strings"),(0,N.default)(l!==s.ref,`job "${s.ref}" cannot depend on itself`),(0,N.default)(t.has(l),`dependsOn ref "${l}" not found in flow`)}let o=new Map,a=new Map;for(let s of e)o.set(s.ref,0),a.set(s.ref,[]);for(let s of e)if(s.dependsOn)for(let l of s.dependsOn)a.get(l).push(s.ref),o.set(s.ref,o.get(s.ref)+1);let r=[];for(let[s,l]of o)l===0&&r.push(s);let i=0;for(;r.length>0;){let s=r.shift();i++;for(let l of a.get(s)){let c=o.get(l)-1;o.set(l,c),c===0&&r.push(l)}}if(i!==e.length){let s=yE(a);(0,N.default)(!1,`flow contains a dependency cycle: ${s.join(" -> ")}`)}}function yE(e){let t=new Set,n=new Set,o=[];function a(i){if(t.has(i)){let s=o.indexOf(i);return[...o.slice(s),i]}if(n.has(i))return null;t.add(i),o.push(i);for(let s of e.get(i)||[]){let l=a(s);if(l)return l}return o.pop(),t.delete(i),n.add(i),null}let r=null;for(let i of e.keys())if(r=a(i),r)break;return r}function wl(e,t){if(typeof e=="number"){(0,N.default)(Number.isInteger(e)&&e>=1,`${t} must be an integer >= 1`);return}if((0,N.default)(typeof e=="object",`${t} must be a number or an object with { default, tiers? }`),(0,N.default)(Number.isInteger(e.default)&&e.default>=1,`${t}.default must be an integer >= 1`),"tiers"in e&&e.tiers){(0,N.default)(typeof e.tiers=="object",`${t}.tiers must be an object`);for(let[n,o]of Object.entries(e.tiers))(0,N.default)(typeof n=="string"&&n.length>0,`${t} tier keys must be non-empty strings`),(0,N.default)(Number.isInteger(o)&&o>=1,`${t}.tiers["${n}"] must be an integer >= 1`)}}function ql(e){e.minPriority!==void 0&&(0,N.default)(Number.isInteger(e.minPriority),"minPriority must be an integer"),e.maxPriority!==void 0&&(0,N.default)(Number.isInteger(e.maxPriority),"maxPriority must be an integer"),e.minPriority!==void 0&&e.maxPriority!==void 0&&(0,N.default)(e.minPriority<=e.maxPriority,"minPriority must be <= maxPriority")}function AE(e){let t=e.groupConcurrency!=null,n=e.localGroupConcurrency!=null;(0,N.default)(!(t&&n),"cannot specify both groupConcurrency and localGroupConcurrency - choose one"),t&&wl(e.groupConcurrency,"groupConcurrency"),n&&(wl(e.localGroupConcurrency,"localGroupConcurrency"),CE(e.localGroupConcurrency,e.localConcurrency))}function CE(e,t){let n=t??1;if(typeof e=="number")(0,N.default)(e<=n,`localGroupConcurrency (${e}) cannot exceed localConcurrency (${n})`);else if(typeof e=="object"&&((0,N.default)(e.default<=n,`localGroupConcurrency.default (${e.default}) cannot exceed localConcurrency (${n})`),e.tiers))for(let[o,a]of Object.entries(e.tiers))(0,N.default)(a<=n,`localGroupConcurrency.tiers["${o}"] (${a}) cannot exceed localConcurrency (${n})`)}function Fl(e,t){let n,o;return(0,N.default)(e,"queue name is required"),t.length===1?(o=t[0],n={}):t.length>1&&(n=t[0]||{},o=t[1]),(0,N.default)(typeof o=="function","expected callback to be a function"),(0,N.default)(typeof n=="object","expected config to be an object"),n={...n},vE(n),(0,N.default)(!("batchSize"in n)||Number.isInteger(n.batchSize)&&n.batchSize>=1,"batchSize must be an integer > 0"),(0,N.default)(!("includeMetadata"in n)||typeof n.includeMetadata=="boolean","includeMetadata must be a boolean"),(0,N.default)(!("priority"in n)||typeof n.priority=="boolean","priority must be a boolean"),(0,N.default)(!("localConcurrency"in n)||Number.isInteger(n.localConcurrency)&&n.localConcurrency>=1,"localConcurrency must be an integer >= 1"),(0,N.default)(!("perJobResults"in n)||typeof n.perJobResults=="boolean","perJobResults must be a boolean"),(0,N.default)(!("transactional"in n)||typeof n.transactional=="boolean","transactional must be a boolean"),ql(n),AE(n),kE(n),hE(n),{options:n,callback:o}}var jl=Math.floor((2**31-1)/1e3);function hE(e){if((0,N.default)(!("transactionTimeoutSeconds"in e)||Number.isInteger(e.transactionTimeoutSeconds)&&e.transactionTimeoutSeconds>=0&&e.transactionTimeoutSeconds<=jl,`transactionTimeoutSeconds must be an integer from 0 to ${jl}`),!e.transactional){(0,N.default)(!("transactionTimeoutSeconds"in e),"transactionTimeoutSeconds requires transactional");return}(0,N.default)(!e.perJobResults,"transactional cannot be combined with perJobResults")}function Ml(e,t){(0,N.default)(e,"missing queue name"),(0,N.default)(!("batchSize"in t)||Number.isInteger(t.batchSize)&&t.batchSize>=1,"batchSize must be an integer > 0"),(0,N.default)(!("includeMetadata"in t)||typeof t.includeMetadata=="boolean","includeMetadata must be a boolean"),(0,N.default)(!("priority"in t)||typeof t.priority=="boolean","priority must be a boolean"),(0,N.default)(!("ignoreStartAfter"in t)||typeof t.ignoreStartAfter=="boolean","ignoreStartAfter must be a boolean"),ql(t)}function qt(e){(0,N.default)(e&&(typeof e=="object"||typeof e=="string"),"configuration assert: string or config object is required to connect to postgres");let t=typeof e=="string"?{connectionString:e}:{...e};return t.schedule="schedule"in t?t.schedule:!0,t.supervise="supervise"in t?t.supervise:!0,t.migrate="migrate"in t?t.migrate:!0,t.createSchema="createSchema"in t?t.createSchema:!0,t.useListenNotify="useListenNotify"in t?t.useListenNotify:!1,t.reindex="reindex"in t?t.reindex:!0,wE(t),RE(t),gE(t),qE(t),HE(t),XE(t),WE(t),OE(t),DE(t),IE(t),t}var LE=["now","setTimeout","clearTimeout","setInterval","clearInterval"];function RE(e){if(e.clock){let t=e.clock;for(let n of LE)(0,N.default)(typeof t[n]=="function",`configuration assert: clock must implement ${n}()`)}e.clock=e.clock||at}function gE(e){e.schema&&jE(e.schema),e.schema=e.schema||fe}function OE(e){e.registerInstance="registerInstance"in e?e.registerInstance!==!1:!0,(0,N.default)(!("instanceName"in e)||e.instanceName===void 0||typeof e.instanceName=="string"&&e.instanceName.length>0,"configuration assert: instanceName must be a non-empty string"),(0,N.default)(!("instanceHeartbeatSeconds"in e)||e.instanceHeartbeatSeconds===void 0||Number.isInteger(e.instanceHeartbeatSeconds)&&e.instanceHeartbeatSeconds>=1&&e.instanceHeartbeatSeconds<=3600,"configuration assert: instanceHeartbeatSeconds must be an integer from 1 to 3600"),e.instanceHeartbeatSeconds=e.instanceHeartbeatSeconds||30}function IE(e){let t=e.openTelemetry;if(t!=null){(0,N.default)(typeof t=="object","configuration assert: openTelemetry must be an object");for(let n of["enabled","propagateContext"])(0,N.default)(t[n]===void 0||typeof t[n]=="boolean",`configuration assert: openTelemetry.${n} must be a boolean`);(0,N.default)(t.tracerProvider===void 0||typeof t.tracerProvider?.getTracer=="function","configuration assert: openTelemetry.tracerProvider must implement getTracer()"),(0,N.default)(t.meterProvider===void 0||typeof t.meterProvider?.getMeter=="function","configuration assert: openTelemetry.meterProvider must implement getMeter()"),(0,N.default)(t.propagator===void 0||typeof t.propagator?.inject=="function"&&typeof t.propagator?.extract=="function","configuration assert: openTelemetry.propagator must implement inject() and extract()")}}function DE(e){(0,N.default)(!("warningQueueSize"in e)||e.warningQueueSize>=1,"configuration assert: warningQueueSize must be at least 1"),(0,N.default)(!("warningSlowQuerySeconds"in e)||e.warningSlowQuerySeconds>=1,"configuration assert: warningSlowQuerySeconds must be at least 1"),(0,N.default)(!("warningRetentionDays"in e)||Number.isInteger(e.warningRetentionDays)&&e.warningRetentionDays>=1,"configuration assert: warningRetentionDays must be an integer >= 1"),(0,N.default)(!("warningRetentionDays"in e)||e.warningRetentionDays<=X.MAX_RETENTION_DAYS,`configuration assert: warningRetentionDays cannot exceed ${X.MAX_RETENTION_DAYS} days`),e.warningRetentionDays=e.warningRetentionDays||X.MAX_RETENTION_DAYS}function wE(e){let t="backend"in e?e.backend:"postgres";(0,N.default)(t in yo,`configuration assert: backend must be one of ${Object.keys(yo).join(", ")}`),e.backend=t;let{flags:n}=yo[t];t==="yugabytedb"&&process.emitWarning("backend: 'yugabytedb' is deprecated and will be rejected in the next major. YugabyteDB is not supported: releases are not tested against it and upgrades do not work there. See https://pgboss.io/database-backends#not-supported-yugabytedb","DeprecationWarning","PGBOSS_DEP_YUGABYTEDB");for(let o of Ao)e[o]=n[o]??!1;e.__test__distributed&&(e.noSkipLocked=!0,e.noMultiMutationCte=!0),e.__test__noAdvisoryLocks&&(e.noAdvisoryLocks=!0),e.__test__noIndexProgressView&&(e.noIndexProgressView=!0),e.__test__noTransactionalHeartbeat&&(e.noTransactionalHeartbeat=!0),e.__test__noReindex&&(e.noReindex=!0)}function Ul(e){return e.includes('"')?"cannot contain double quotes":e.includes("'")?"cannot contain single quotes":e.includes("%")?"cannot contain percent signs":e.includes("$")?"cannot contain dollar signs":e.includes(".")?"cannot contain periods":e.includes("\\")?"cannot contain backslashes":/[\x00-\x1f\x7f]/.test(e)?"cannot contain control characters":null}function jE(e){(0,N.default)(typeof e=="string","Name must be a string");let t=e.startsWith('"')&&e.endsWith('"')&&e.length>1,n=t?e.slice(1,-1):e;if((0,N.default)(n.length>0,"Name cannot be empty"),(0,N.default)(Buffer.byteLength(n,"utf8")<=50,"Name cannot exceed 50 bytes"),t){let r=Ul(n);(0,N.default)(r===null,`Quoted name ${r}`);return}let o=Ul(e),a=o===null?` Pass it quoted to use it verbatim: schema: '"${e}"'`:` Quoting will not help: a quoted name ${o}.`;(0,N.default)(!/\W/.test(e),`Schema name ${JSON.stringify(e)} can only contain alphanumeric characters or underscores when unquoted.${a}`),(0,N.default)(!/^\d/.test(e),`Schema name ${JSON.stringify(e)} cannot start with a number when unquoted.${a}`)}var UE=1e3,xl=1e5;function V(e,t=UE){return(0,N.default)(Number.isInteger(t)&&t>=1&&t<=xl,`${e}: limit must be an integer between 1 and ${xl}`),t}var xE=/^(?:\{[0-9a-fA-F]{4}(?:-?[0-9a-fA-F]{4}){7}\}|[0-9a-fA-F]{4}(?:-?[0-9a-fA-F]{4}){7})$/;function Hl(e){return xE.test(e)}function be(e,t,n=!1){(0,N.default)(t===void 0||typeof t=="string"&&t.length>0,`${e}: after must be a non-empty string`),(0,N.default)(!n||t===void 0||Hl(t),`${e}: after must be a uuid`)}function qe(e,t,n,o){(0,N.default)(t===void 0||typeof t=="object"&&t!==null&&n.every(a=>typeof t[a]=="string"),`${e}: after must be an object with string ${n.join(" and ")}`),(0,N.default)(!o||t===void 0||Hl(t[o]),`${e}: after.${o} must be a uuid`)}function D(e){(0,N.default)(e,"Name is required"),(0,N.default)(typeof e=="string","Name must be a string"),xt(e)}function Xl(e){e&&((0,N.default)(typeof e=="string","Key must be a string"),xt(e,"Key"))}function Lo(e){(0,N.default)(!("retentionSeconds"in e)||e.retentionSeconds>=1,"configuration assert: retentionSeconds must be at least every second")}function Ro(e){(0,N.default)(!("expireInSeconds"in e)||e.expireInSeconds>=1,"configuration assert: expireInSeconds must be at least every second"),(0,N.default)(!e.expireInSeconds||e.expireInSeconds/86400<=X.MAX_JOB_EXPIRATION_DAYS,`configuration assert: expiration cannot exceed ${X.MAX_JOB_EXPIRATION_DAYS} days`)}function go(e){(0,N.default)(!("retryDelay"in e)||Number.isInteger(e.retryDelay)&&e.retryDelay>=0,"retryDelay must be an integer >= 0"),(0,N.default)(!("retryLimit"in e)||Number.isInteger(e.retryLimit)&&e.retryLimit>=0,"retryLimit must be an integer >= 0"),(0,N.default)(!("retryBackoff"in e)||e.retryBackoff===!0||e.retryBackoff===!1,"retryBackoff must be either true or false"),(0,N.default)(!("retryDelayMax"in e)||e.retryDelayMax===null||e.retryBackoff===!0,"retryDelayMax can only be set if retryBackoff is true"),(0,N.default)(!("retryDelayMax"in e)||e.retryDelayMax===null||Number.isInteger(e.retryDelayMax)&&e.retryDelayMax>=0,"retryDelayMax must be an integer >= 0")}function Oo(e){(0,N.default)(!("heartbeatSeconds"in e)||e.heartbeatSeconds===null||Number.isInteger(e.heartbeatSeconds)&&e.heartbeatSeconds>=10,"heartbeatSeconds must be an integer >= 10")}function kE(e){!("heartbeatRefreshSeconds"in e)||e.heartbeatRefreshSeconds==null||(0,N.default)(typeof e.heartbeatRefreshSeconds=="number"&&e.heartbeatRefreshSeconds>0,"heartbeatRefreshSeconds must be a number > 0")}function vE(e){(0,N.default)(!("pollingIntervalSeconds"in e)||e.pollingIntervalSeconds>=X.MIN_POLLING_INTERVAL_MS/1e3,`configuration assert: pollingIntervalSeconds must be at least every ${X.MIN_POLLING_INTERVAL_MS}ms`),e.pollingInterval="pollingIntervalSeconds"in e?e.pollingIntervalSeconds*1e3:2e3,(0,N.default)(!("notifyPollingIntervalSeconds"in e)||e.notifyPollingIntervalSeconds>=X.MIN_POLLING_INTERVAL_MS/1e3,`configuration assert: notifyPollingIntervalSeconds must be at least every ${X.MIN_POLLING_INTERVAL_MS}ms`),"notifyPollingIntervalSeconds"in e?(e.notifyPollingInterval=e.notifyPollingIntervalSeconds*1e3,(0,N.default)(e.notifyPollingInterval>=e.pollingInterval,"configuration assert: notifyPollingIntervalSeconds must be at least pollingIntervalSeconds")):e.notifyPollingInterval=Math.max(3e4,e.pollingInterval),(0,N.default)(!("burstWhenReadyExceeds"in e)||Number.isInteger(e.burstWhenReadyExceeds)&&e.burstWhenReadyExceeds>=1,"configuration assert: burstWhenReadyExceeds must be an integer >= 1"),(0,N.default)(!("burstWhenBatchFull"in e)||typeof e.burstWhenBatchFull=="boolean","configuration assert: burstWhenBatchFull must be a boolean")}function qE(e){(0,N.default)(!("superviseIntervalSeconds"in e)||e.superviseIntervalSeconds>=1,"configuration assert: superviseIntervalSeconds must be at least every second"),e.superviseIntervalSeconds=e.superviseIntervalSeconds||60,(0,N.default)(e.superviseIntervalSeconds/60/60<=X.MAX_EXPIRATION_HOURS,`configuration assert: superviseIntervalSeconds cannot exceed ${X.MAX_EXPIRATION_HOURS} hours`),(0,N.default)(!("maintenanceIntervalSeconds"in e)||e.maintenanceIntervalSeconds>=1,"configuration assert: maintenanceIntervalSeconds must be at least every second"),e.maintenanceIntervalSeconds=e.maintenanceIntervalSeconds||X.MAX_EXPIRATION_HOURS*60*60,(0,N.default)(e.maintenanceIntervalSeconds/60/60<=X.MAX_EXPIRATION_HOURS,`configuration assert: maintenanceIntervalSeconds cannot exceed ${X.MAX_EXPIRATION_HOURS} hours`),(0,N.default)(!("monitorIntervalSeconds"in e)||e.monitorIntervalSeconds>=1,"configuration assert: monitorIntervalSeconds must be at least every second"),e.monitorIntervalSeconds=e.monitorIntervalSeconds||60,(0,N.default)(e.monitorIntervalSeconds/60/60<=X.MAX_EXPIRATION_HOURS,`configuration assert: monitorIntervalSeconds cannot exceed ${X.MAX_EXPIRATION_HOURS} hours`),(0,N.default)(!("queueCacheIntervalSeconds"in e)||e.queueCacheIntervalSeconds>=1,"configuration assert: queueCacheIntervalSeconds must be at least every second"),e.queueCacheIntervalSeconds=e.queueCacheIntervalSeconds||60,(0,N.default)(e.queueCacheIntervalSeconds/60/60<=X.MAX_EXPIRATION_HOURS,`configuration assert: queueCacheIntervalSeconds cannot exceed ${X.MAX_EXPIRATION_HOURS} hours`),"queueStatRetentionDays"in e&&((0,N.default)(Number.isInteger(e.queueStatRetentionDays)&&e.queueStatRetentionDays>=1,"configuration assert: queueStatRetentionDays must be an integer >= 1"),(0,N.default)(e.queueStatRetentionDays<=X.MAX_RETENTION_DAYS,`configuration assert: queueStatRetentionDays cannot exceed ${X.MAX_RETENTION_DAYS} days`)),e.queueStatRetentionDays=e.queueStatRetentionDays||7,FE(e),ME(e)}function FE(e){if((0,N.default)(!("reindex"in e)||typeof e.reindex=="boolean"||typeof e.reindex=="object"&&e.reindex!==null,"configuration assert: reindex must be a boolean or an options object"),typeof e.reindex=="object"&&e.reindex!==null){let{minPages:t,maxEntriesPerPage:n,minSizeRatio:o,maxIndexBytes:a,force:r}=e.reindex;(0,N.default)(t===void 0||Number.isInteger(t)&&t>=0,"configuration assert: reindex.minPages must be an integer >= 0"),(0,N.default)(n===void 0||typeof n=="number"&&n>0,"configuration assert: reindex.maxEntriesPerPage must be a number > 0"),(0,N.default)(o===void 0||typeof o=="number"&&o>=0,"configuration assert: reindex.minSizeRatio must be a number >= 0"),(0,N.default)(a===void 0||Number.isInteger(a)&&a>0,"configuration assert: reindex.maxIndexBytes must be an integer > 0"),(0,N.default)(r===void 0||r===!1,"configuration assert: reindex.force cannot be set in constructor options. Pass it to supervise()")}(0,N.default)(!("reindexIntervalSeconds"in e)||e.reindexIntervalSeconds>=1,"configuration assert: reindexIntervalSeconds must be at least every second"),e.reindexIntervalSeconds=e.reindexIntervalSeconds||X.MAX_EXPIRATION_HOURS*60*60,(0,N.default)(e.reindexIntervalSeconds/60/60<=X.MAX_EXPIRATION_HOURS,`configuration assert: reindexIntervalSeconds cannot exceed ${X.MAX_EXPIRATION_HOURS} hours`)}function ME(e){(0,N.default)(!("monitorVacuum"in e)||typeof e.monitorVacuum=="boolean","configuration assert: monitorVacuum must be a boolean")}function Io(e){(0,N.default)(!("deleteAfterSeconds"in e)||e.deleteAfterSeconds>=0,"configuration assert: deleteAfterSeconds must be at least 0 (0 disables deletion)")}function HE(e){(0,N.default)(!("clockMonitorIntervalSeconds"in e)||e.clockMonitorIntervalSeconds>=1&&e.clockMonitorIntervalSeconds<=600,"configuration assert: clockMonitorIntervalSeconds must be between 1 second and 10 minutes"),e.clockMonitorIntervalSeconds=e.clockMonitorIntervalSeconds||600,(0,N.default)(!("cronMonitorIntervalSeconds"in e)||e.cronMonitorIntervalSeconds>=1&&e.cronMonitorIntervalSeconds<=45,"configuration assert: cronMonitorIntervalSeconds must be between 1 and 45 seconds"),e.cronMonitorIntervalSeconds=e.cronMonitorIntervalSeconds||30,(0,N.default)(!("cronWorkerIntervalSeconds"in e)||e.cronWorkerIntervalSeconds>=1&&e.cronWorkerIntervalSeconds<=45,"configuration assert: cronWorkerIntervalSeconds must be between 1 and 45 seconds"),"cronWorkerIntervalSeconds"in e&&e.cronWorkerIntervalSeconds!==void 0&&!kl&&(kl=!0,process.emitWarning("cronWorkerIntervalSeconds is deprecated and does nothing. Schedules no longer go through a send-it worker. The option will be rejected in the next major. See https://pgboss.io/api/scheduling","DeprecationWarning","PGBOSS_DEP_CRON_WORKER_INTERVAL"))}var kl=!1;function XE(e){let t=e.__test__bypass_bam_interval_check?1:10;(0,N.default)(!("bamIntervalSeconds"in e)||e.bamIntervalSeconds>=t,`configuration assert: bamIntervalSeconds must be at least ${t} seconds`),e.bamIntervalSeconds=e.bamIntervalSeconds||60}function WE(e){let t=e.__test__bypass_flow_interval_check?.5:1;(0,N.default)(!("flowIntervalSeconds"in e)||e.flowIntervalSeconds>=t,`configuration assert: flowIntervalSeconds must be at least ${t} seconds`),e.flowIntervalSeconds=e.flowIntervalSeconds||5}var Xt=g(Bl(),1);var ge=g(Yl(),1);function BE(e){for(let t of e)(0,ge.default)(typeof t=="object"&&t!==null&&typeof t.tableName=="string"&&typeof t.policy=="string",`partitionTables entries must be { tableName, policy } records, received: ${JSON.stringify(t)}. The string[] form was removed in 12.28.0.`)}function PE(e,t){return e.replace(/\.job\b/g,`.${t}`).replace(/\bjob_i(\d+)/g,`${t}_i$1`)}function YE(e,t,n,o){let a=typeof t=="string",r=a?t:t.command,i=a?r.match(/job_table_run_async\(\s*'([^']+)'/):null,s=a?r.match(/\$\$([\s\S]*?)\$\$/):null,l=a?r.match(/\$\$\s*,\s*'([^']+)'/):null;(0,ge.default)(!a||i&&s,`Unable to inline async migration command: ${r}`);let c=a?i[1]:t.name,u=(a?s[1]:t.command).trim(),d=E=>E.replace(/(CREATE (?:UNIQUE )?INDEX CONCURRENTLY)(?! IF NOT EXISTS) /,"$1 IF NOT EXISTS ");if(!a&&t.table)return[`-- inlined from ${e}.bam (migration v${n}, command: ${c})
${d(u)}`];let _=a?void 0:t.partitionPolicy,m=o.filter(E=>!_||E.policy===_).map(E=>E.tableName);return(l?[l[1]]:["job_common",...m]).map(E=>`${`-- inlined from ${e}.job_table_run_async (migration v${n}, command: ${c})`}
${d(PE(u,E))}`)}function GE(e,t,n){if(typeof t=="string")return t.replace(/\$VERSION\$/g,String(n));let o=t.name.replaceAll("'","''");if(t.table)return`INSERT INTO ${e}.bam (name, version, status, table_name, command)
    VALUES ('${o}', ${n}, 'pending', '${t.table.replaceAll("'","''")}', $$${t.command}$$)`;let a=t.partitionPolicy?.replaceAll("'","''");return a?`SELECT ${e}.job_table_run_async(
    '${o}',
    ${n},
    $$${t.command}$$,
    targets.table_name,
    targets.queue_name
  )
  FROM (
    SELECT 'job_common'::text AS table_name, NULL::text AS queue_name
    UNION ALL
    SELECT table_name, name FROM ${e}.queue WHERE partition = true AND policy = '${a}'
  ) targets`:`SELECT ${e}.job_table_run_async('${o}', ${n}, $$${t.command}$$)`}function wo(e,t,n,o){return t.unshift(zs(e,n)),t.push(Di(e,n)),ee(e,t,void 0,o)}function jo(e,t,n,o){n=n||Mt(e);let a=n.find(i=>i.version===t);(0,ge.default)(a,`Version ${t} not found.`);let r=a.async?.length?[`DELETE FROM ${e}.bam WHERE version = ${a.version} AND status <> 'completed'`]:[];return wo(e,[...r,...a.uninstall||[]],a.previous,o)}function Kl(e,t,n,o){n=n||Mt(e);let a=n.find(r=>r.previous===t);return(0,ge.default)(a,`Version ${t} not found.`),wo(e,a.install,a.version,o)}function QE(e,t,n,o,a={}){if(n=n||Mt(e),Number.isInteger(t)&&t!==0){let s=Math.min(...n.map(l=>l.previous));(0,ge.default)(t>=s,`Cannot migrate pg-boss schema from version ${t}: the oldest supported starting version is ${s}. Upgrade to a schema at or above that version using an older pg-boss release first.`)}BE(a.partitionTables||[]);let r=[],i=n.filter(s=>s.previous>=t).sort((s,l)=>s.version-l.version).reduce((s,l)=>{if(s.install=s.install.concat(l.install),l.async)if(a.inlineAsync)for(let c of l.async)r.push(...YE(e,c,l.version,a.partitionTables||[]));else{let c=l.async.map(u=>GE(e,u,l.version));s.install=s.install.concat(c)}return s.version=l.version,s},{install:[],version:t});return(0,ge.default)(i.install.length>0,`Version ${t} not found.`),{sql:wo(e,i.install,i.version,o),concurrent:r}}function Uo(e,t,n,o,a={}){let{sql:r,concurrent:i}=QE(e,t,n,o,a);return i.length?`${r}
${i.join(`;
`)};`:r}var M={26:e=>`
    CREATE OR REPLACE FUNCTION ${e}.create_queue(queue_name text, options jsonb)
    RETURNS VOID AS
    $$
    DECLARE
      tablename varchar := CASE WHEN options->>'partition' = 'true'
                            THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
                            ELSE 'job_common'
                            END;
      queue_created_on timestamptz;
    BEGIN

      WITH q as (
        INSERT INTO ${e}.queue (
          name,
          policy,
          retry_limit,
          retry_delay,
          retry_backoff,
          retry_delay_max,
          expire_seconds,
          retention_seconds,
          deletion_seconds,
          warning_queued,
          dead_letter,
          partition,
          table_name
        )
        VALUES (
          queue_name,
          options->>'policy',
          COALESCE((options->>'retryLimit')::int, 2),
          COALESCE((options->>'retryDelay')::int, 0),
          COALESCE((options->>'retryBackoff')::bool, false),
          (options->>'retryDelayMax')::int,
          COALESCE((options->>'expireInSeconds')::int, 900),
          COALESCE((options->>'retentionSeconds')::int, 1209600),
          COALESCE((options->>'deleteAfterSeconds')::int, 604800),
          COALESCE((options->>'warningQueueSize')::int, 0),
          options->>'deadLetter',
          COALESCE((options->>'partition')::bool, false),
          tablename
        )
        ON CONFLICT DO NOTHING
        RETURNING created_on
      )
      SELECT created_on into queue_created_on from q;

      IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
        RETURN;
      END IF;

      EXECUTE format('CREATE TABLE ${e}.%I (LIKE ${e}.job INCLUDING DEFAULTS)', tablename);

      EXECUTE format('ALTER TABLE ${e}.%1$I ADD PRIMARY KEY (name, id)', tablename);
      EXECUTE format('ALTER TABLE ${e}.%1$I ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED', tablename);
      EXECUTE format('ALTER TABLE ${e}.%1$I ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED', tablename);

      EXECUTE format('CREATE INDEX %1$s_i5 ON ${e}.%1$I (name, start_after) INCLUDE (priority, created_on, id) WHERE state < ''active''', tablename);
      EXECUTE format('CREATE UNIQUE INDEX %1$s_i4 ON ${e}.%1$I (name, singleton_on, COALESCE(singleton_key, '''')) WHERE state <> ''cancelled'' AND singleton_on IS NOT NULL', tablename);

      IF options->>'policy' = 'short' THEN
        EXECUTE format('CREATE UNIQUE INDEX %1$s_i1 ON ${e}.%1$I (name, COALESCE(singleton_key, '''')) WHERE state = ''created'' AND policy = ''short''', tablename);
      ELSIF options->>'policy' = 'singleton' THEN
        EXECUTE format('CREATE UNIQUE INDEX %1$s_i2 ON ${e}.%1$I (name, COALESCE(singleton_key, '''')) WHERE state = ''active'' AND policy = ''singleton''', tablename);
      ELSIF options->>'policy' = 'stately' THEN
        EXECUTE format('CREATE UNIQUE INDEX %1$s_i3 ON ${e}.%1$I (name, state, COALESCE(singleton_key, '''')) WHERE state <= ''active'' AND policy = ''stately''', tablename);
      ELSIF options->>'policy' = 'exclusive' THEN
        EXECUTE format('CREATE UNIQUE INDEX %1$s_i6 ON ${e}.%1$I (name, COALESCE(singleton_key, '''')) WHERE state <= ''active'' AND policy = ''exclusive''', tablename);
      END IF;

      EXECUTE format('ALTER TABLE ${e}.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
      EXECUTE format('ALTER TABLE ${e}.job ATTACH PARTITION ${e}.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $$
    LANGUAGE plpgsql;
  `,27:e=>`
    CREATE OR REPLACE FUNCTION ${e}.create_queue(queue_name text, options jsonb)
    RETURNS VOID AS
    $$
    DECLARE
      tablename varchar := CASE WHEN options->>'partition' = 'true'
                            THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
                            ELSE 'job_common'
                            END;
      queue_created_on timestamptz;
    BEGIN

      WITH q as (
        INSERT INTO ${e}.queue (
          name,
          policy,
          retry_limit,
          retry_delay,
          retry_backoff,
          retry_delay_max,
          expire_seconds,
          retention_seconds,
          deletion_seconds,
          warning_queued,
          dead_letter,
          partition,
          table_name
        )
        VALUES (
          queue_name,
          options->>'policy',
          COALESCE((options->>'retryLimit')::int, 2),
          COALESCE((options->>'retryDelay')::int, 0),
          COALESCE((options->>'retryBackoff')::bool, false),
          (options->>'retryDelayMax')::int,
          COALESCE((options->>'expireInSeconds')::int, 900),
          COALESCE((options->>'retentionSeconds')::int, 1209600),
          COALESCE((options->>'deleteAfterSeconds')::int, 604800),
          COALESCE((options->>'warningQueueSize')::int, 0),
          options->>'deadLetter',
          COALESCE((options->>'partition')::bool, false),
          tablename
        )
        ON CONFLICT DO NOTHING
        RETURNING created_on
      )
      SELECT created_on into queue_created_on from q;

      IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
        RETURN;
      END IF;

      EXECUTE format('CREATE TABLE ${e}.%I (LIKE ${e}.job INCLUDING DEFAULTS)', tablename);

      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD PRIMARY KEY (name, id)$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);

      EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i5 ON ${e}.job (name, start_after) INCLUDE (priority, created_on, id) WHERE state < 'active'$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i4 ON ${e}.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> 'cancelled' AND singleton_on IS NOT NULL$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i7 ON ${e}.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL$cmd$, tablename);

      IF options->>'policy' = 'short' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i1 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'created' AND policy = 'short'$cmd$, tablename);
      ELSIF options->>'policy' = 'singleton' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i2 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'active' AND policy = 'singleton'$cmd$, tablename);
      ELSIF options->>'policy' = 'stately' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i3 ON ${e}.job (name, state, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'stately'$cmd$, tablename);
      ELSIF options->>'policy' = 'exclusive' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i6 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'$cmd$, tablename);
      END IF;

      EXECUTE format('ALTER TABLE ${e}.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
      EXECUTE format('ALTER TABLE ${e}.job ATTACH PARTITION ${e}.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $$
    LANGUAGE plpgsql;
  `,28:e=>`
    CREATE OR REPLACE FUNCTION ${e}.create_queue(queue_name text, options jsonb)
    RETURNS VOID AS
    $$
    DECLARE
      tablename varchar := CASE WHEN options->>'partition' = 'true'
                            THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
                            ELSE 'job_common'
                            END;
      queue_created_on timestamptz;
    BEGIN

      WITH q as (
        INSERT INTO ${e}.queue (
          name,
          policy,
          retry_limit,
          retry_delay,
          retry_backoff,
          retry_delay_max,
          expire_seconds,
          retention_seconds,
          deletion_seconds,
          warning_queued,
          dead_letter,
          partition,
          table_name
        )
        VALUES (
          queue_name,
          options->>'policy',
          COALESCE((options->>'retryLimit')::int, 2),
          COALESCE((options->>'retryDelay')::int, 0),
          COALESCE((options->>'retryBackoff')::bool, false),
          (options->>'retryDelayMax')::int,
          COALESCE((options->>'expireInSeconds')::int, 900),
          COALESCE((options->>'retentionSeconds')::int, 1209600),
          COALESCE((options->>'deleteAfterSeconds')::int, 604800),
          COALESCE((options->>'warningQueueSize')::int, 0),
          options->>'deadLetter',
          COALESCE((options->>'partition')::bool, false),
          tablename
        )
        ON CONFLICT DO NOTHING
        RETURNING created_on
      )
      SELECT created_on into queue_created_on from q;

      IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
        RETURN;
      END IF;

      EXECUTE format('CREATE TABLE ${e}.%I (LIKE ${e}.job INCLUDING DEFAULTS)', tablename);

      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD PRIMARY KEY (name, id)$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);

      EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i5 ON ${e}.job (name, start_after) INCLUDE (priority, created_on, id) WHERE state < 'active'$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i4 ON ${e}.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> 'cancelled' AND singleton_on IS NOT NULL$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i7 ON ${e}.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL$cmd$, tablename);

      IF options->>'policy' = 'short' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i1 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'created' AND policy = 'short'$cmd$, tablename);
      ELSIF options->>'policy' = 'singleton' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i2 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'active' AND policy = 'singleton'$cmd$, tablename);
      ELSIF options->>'policy' = 'stately' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i3 ON ${e}.job (name, state, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'stately'$cmd$, tablename);
      ELSIF options->>'policy' = 'exclusive' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i6 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'$cmd$, tablename);
      ELSIF options->>'policy' = 'key_strict_fifo' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i8 ON ${e}.job (name, singleton_key) WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))$cmd$, tablename);
      END IF;

      EXECUTE format('ALTER TABLE ${e}.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
      EXECUTE format('ALTER TABLE ${e}.job ATTACH PARTITION ${e}.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $$
    LANGUAGE plpgsql;
  `,30:e=>`
    CREATE OR REPLACE FUNCTION ${e}.create_queue(queue_name text, options jsonb)
    RETURNS VOID AS
    $$
    DECLARE
      tablename varchar := CASE WHEN options->>'partition' = 'true'
                            THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
                            ELSE 'job_common'
                            END;
      queue_created_on timestamptz;
    BEGIN

      WITH q as (
        INSERT INTO ${e}.queue (
          name,
          policy,
          retry_limit,
          retry_delay,
          retry_backoff,
          retry_delay_max,
          expire_seconds,
          retention_seconds,
          deletion_seconds,
          warning_queued,
          dead_letter,
          partition,
          table_name,
          heartbeat_seconds
        )
        VALUES (
          queue_name,
          options->>'policy',
          COALESCE((options->>'retryLimit')::int, 2),
          COALESCE((options->>'retryDelay')::int, 0),
          COALESCE((options->>'retryBackoff')::bool, false),
          (options->>'retryDelayMax')::int,
          COALESCE((options->>'expireInSeconds')::int, 900),
          COALESCE((options->>'retentionSeconds')::int, 1209600),
          COALESCE((options->>'deleteAfterSeconds')::int, 604800),
          COALESCE((options->>'warningQueueSize')::int, 0),
          options->>'deadLetter',
          COALESCE((options->>'partition')::bool, false),
          tablename,
          (options->>'heartbeatSeconds')::int
        )
        ON CONFLICT DO NOTHING
        RETURNING created_on
      )
      SELECT created_on into queue_created_on from q;

      IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
        RETURN;
      END IF;

      EXECUTE format('CREATE TABLE ${e}.%I (LIKE ${e}.job INCLUDING DEFAULTS)', tablename);

      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD PRIMARY KEY (name, id)$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);

      EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i5 ON ${e}.job (name, start_after) INCLUDE (priority, created_on, id) WHERE state < 'active'$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i4 ON ${e}.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> 'cancelled' AND singleton_on IS NOT NULL$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i7 ON ${e}.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL$cmd$, tablename);

      IF options->>'policy' = 'short' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i1 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'created' AND policy = 'short'$cmd$, tablename);
      ELSIF options->>'policy' = 'singleton' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i2 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'active' AND policy = 'singleton'$cmd$, tablename);
      ELSIF options->>'policy' = 'stately' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i3 ON ${e}.job (name, state, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'stately'$cmd$, tablename);
      ELSIF options->>'policy' = 'exclusive' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i6 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'$cmd$, tablename);
      ELSIF options->>'policy' = 'key_strict_fifo' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i8 ON ${e}.job (name, singleton_key) WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))$cmd$, tablename);
      END IF;

      EXECUTE format('ALTER TABLE ${e}.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
      EXECUTE format('ALTER TABLE ${e}.job ATTACH PARTITION ${e}.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $$
    LANGUAGE plpgsql;
  `,31:e=>`
    CREATE OR REPLACE FUNCTION ${e}.create_queue(queue_name text, options jsonb)
    RETURNS VOID AS
    $$
    DECLARE
      tablename varchar := CASE WHEN options->>'partition' = 'true'
                            THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
                            ELSE 'job_common'
                            END;
      queue_created_on timestamptz;
    BEGIN

      WITH q as (
        INSERT INTO ${e}.queue (
          name,
          policy,
          retry_limit,
          retry_delay,
          retry_backoff,
          retry_delay_max,
          expire_seconds,
          retention_seconds,
          deletion_seconds,
          warning_queued,
          dead_letter,
          partition,
          table_name,
          heartbeat_seconds
        )
        VALUES (
          queue_name,
          options->>'policy',
          COALESCE((options->>'retryLimit')::int, 2),
          COALESCE((options->>'retryDelay')::int, 0),
          COALESCE((options->>'retryBackoff')::bool, false),
          (options->>'retryDelayMax')::int,
          COALESCE((options->>'expireInSeconds')::int, 900),
          COALESCE((options->>'retentionSeconds')::int, 1209600),
          COALESCE((options->>'deleteAfterSeconds')::int, 604800),
          COALESCE((options->>'warningQueueSize')::int, 0),
          options->>'deadLetter',
          COALESCE((options->>'partition')::bool, false),
          tablename,
          (options->>'heartbeatSeconds')::int
        )
        ON CONFLICT DO NOTHING
        RETURNING created_on
      )
      SELECT created_on into queue_created_on from q;

      IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
        RETURN;
      END IF;

      EXECUTE format('CREATE TABLE ${e}.%I (LIKE ${e}.job INCLUDING DEFAULTS)', tablename);

      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD PRIMARY KEY (name, id)$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);

      EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i5 ON ${e}.job (name, start_after) INCLUDE (priority, created_on, id) WHERE state < 'active' AND NOT blocked$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i4 ON ${e}.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> 'cancelled' AND singleton_on IS NOT NULL$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i7 ON ${e}.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL$cmd$, tablename);

      IF options->>'policy' = 'short' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i1 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'created' AND policy = 'short'$cmd$, tablename);
      ELSIF options->>'policy' = 'singleton' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i2 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'active' AND policy = 'singleton'$cmd$, tablename);
      ELSIF options->>'policy' = 'stately' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i3 ON ${e}.job (name, state, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'stately'$cmd$, tablename);
      ELSIF options->>'policy' = 'exclusive' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i6 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'$cmd$, tablename);
      ELSIF options->>'policy' = 'key_strict_fifo' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i8 ON ${e}.job (name, singleton_key) WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))$cmd$, tablename);
      END IF;

      EXECUTE format('ALTER TABLE ${e}.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
      EXECUTE format('ALTER TABLE ${e}.job ATTACH PARTITION ${e}.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $$
    LANGUAGE plpgsql;
  `,32:e=>`
    CREATE OR REPLACE FUNCTION ${e}.create_queue(queue_name text, options jsonb)
    RETURNS VOID AS
    $$
    DECLARE
      tablename varchar := CASE WHEN options->>'partition' = 'true'
                            THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
                            ELSE 'job_common'
                            END;
      queue_created_on timestamptz;
    BEGIN

      WITH q as (
        INSERT INTO ${e}.queue (
          name,
          policy,
          retry_limit,
          retry_delay,
          retry_backoff,
          retry_delay_max,
          expire_seconds,
          retention_seconds,
          deletion_seconds,
          warning_queued,
          dead_letter,
          partition,
          table_name,
          heartbeat_seconds,
          notify
        )
        VALUES (
          queue_name,
          options->>'policy',
          COALESCE((options->>'retryLimit')::int, 2),
          COALESCE((options->>'retryDelay')::int, 0),
          COALESCE((options->>'retryBackoff')::bool, false),
          (options->>'retryDelayMax')::int,
          COALESCE((options->>'expireInSeconds')::int, 900),
          COALESCE((options->>'retentionSeconds')::int, 1209600),
          COALESCE((options->>'deleteAfterSeconds')::int, 604800),
          COALESCE((options->>'warningQueueSize')::int, 0),
          options->>'deadLetter',
          COALESCE((options->>'partition')::bool, false),
          tablename,
          (options->>'heartbeatSeconds')::int,
          COALESCE((options->>'notify')::bool, false)
        )
        ON CONFLICT DO NOTHING
        RETURNING created_on
      )
      SELECT created_on into queue_created_on from q;

      IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
        RETURN;
      END IF;

      EXECUTE format('CREATE TABLE ${e}.%I (LIKE ${e}.job INCLUDING DEFAULTS)', tablename);

      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD PRIMARY KEY (name, id)$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);

      EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i5 ON ${e}.job (name, start_after) INCLUDE (priority, created_on, id) WHERE state < 'active' AND NOT blocked$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i4 ON ${e}.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> 'cancelled' AND singleton_on IS NOT NULL$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i7 ON ${e}.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL$cmd$, tablename);

      IF options->>'policy' = 'short' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i1 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'created' AND policy = 'short'$cmd$, tablename);
      ELSIF options->>'policy' = 'singleton' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i2 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'active' AND policy = 'singleton'$cmd$, tablename);
      ELSIF options->>'policy' = 'stately' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i3 ON ${e}.job (name, state, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'stately'$cmd$, tablename);
      ELSIF options->>'policy' = 'exclusive' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i6 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'$cmd$, tablename);
      ELSIF options->>'policy' = 'key_strict_fifo' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i8 ON ${e}.job (name, singleton_key) WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))$cmd$, tablename);
      END IF;

      EXECUTE format('ALTER TABLE ${e}.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
      EXECUTE format('ALTER TABLE ${e}.job ATTACH PARTITION ${e}.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $$
    LANGUAGE plpgsql;
  `,33:e=>`
    CREATE OR REPLACE FUNCTION ${e}.create_queue(queue_name text, options jsonb)
    RETURNS VOID AS
    $$
    DECLARE
      tablename varchar := CASE WHEN options->>'partition' = 'true'
                            THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
                            ELSE 'job_common'
                            END;
      queue_created_on timestamptz;
    BEGIN

      WITH q as (
        INSERT INTO ${e}.queue (
          name,
          policy,
          retry_limit,
          retry_delay,
          retry_backoff,
          retry_delay_max,
          expire_seconds,
          retention_seconds,
          deletion_seconds,
          warning_queued,
          dead_letter,
          partition,
          table_name,
          heartbeat_seconds,
          notify
        )
        VALUES (
          queue_name,
          options->>'policy',
          COALESCE((options->>'retryLimit')::int, 2),
          COALESCE((options->>'retryDelay')::int, 0),
          COALESCE((options->>'retryBackoff')::bool, false),
          (options->>'retryDelayMax')::int,
          COALESCE((options->>'expireInSeconds')::int, 900),
          COALESCE((options->>'retentionSeconds')::int, 1209600),
          COALESCE((options->>'deleteAfterSeconds')::int, 604800),
          COALESCE((options->>'warningQueueSize')::int, 0),
          options->>'deadLetter',
          COALESCE((options->>'partition')::bool, false),
          tablename,
          (options->>'heartbeatSeconds')::int,
          COALESCE((options->>'notify')::bool, false)
        )
        ON CONFLICT DO NOTHING
        RETURNING created_on
      )
      SELECT created_on into queue_created_on from q;

      IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
        RETURN;
      END IF;

      EXECUTE format('CREATE TABLE ${e}.%I (LIKE ${e}.job INCLUDING DEFAULTS)', tablename);

      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD PRIMARY KEY (name, id)$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);

      EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i5 ON ${e}.job (name, start_after) WHERE state < 'active' AND NOT blocked$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i4 ON ${e}.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> 'cancelled' AND singleton_on IS NOT NULL$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i7 ON ${e}.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i9 ON ${e}.job (name, id) WHERE blocking AND state = 'completed'$cmd$, tablename);

      IF options->>'policy' = 'short' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i1 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'created' AND policy = 'short'$cmd$, tablename);
      ELSIF options->>'policy' = 'singleton' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i2 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'active' AND policy = 'singleton'$cmd$, tablename);
      ELSIF options->>'policy' = 'stately' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i3 ON ${e}.job (name, state, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'stately'$cmd$, tablename);
      ELSIF options->>'policy' = 'exclusive' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i6 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'$cmd$, tablename);
      ELSIF options->>'policy' = 'key_strict_fifo' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i8 ON ${e}.job (name, singleton_key) WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))$cmd$, tablename);
      END IF;

      EXECUTE format('ALTER TABLE ${e}.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
      EXECUTE format('ALTER TABLE ${e}.job ATTACH PARTITION ${e}.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $$
    LANGUAGE plpgsql;
  `,38:e=>`
    CREATE OR REPLACE FUNCTION ${e}.create_queue(queue_name text, options jsonb)
    RETURNS VOID AS
    $$
    DECLARE
      tablename varchar := CASE WHEN options->>'partition' = 'true'
                            THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
                            ELSE 'job_common'
                            END;
      queue_created_on timestamptz;
    BEGIN

      WITH q as (
        INSERT INTO ${e}.queue (
          name,
          policy,
          retry_limit,
          retry_delay,
          retry_backoff,
          retry_delay_max,
          expire_seconds,
          retention_seconds,
          deletion_seconds,
          warning_queued,
          dead_letter,
          partition,
          table_name,
          heartbeat_seconds,
          notify
        )
        VALUES (
          queue_name,
          options->>'policy',
          COALESCE((options->>'retryLimit')::int, 2),
          COALESCE((options->>'retryDelay')::int, 0),
          COALESCE((options->>'retryBackoff')::bool, false),
          (options->>'retryDelayMax')::int,
          COALESCE((options->>'expireInSeconds')::int, 900),
          COALESCE((options->>'retentionSeconds')::int, 1209600),
          COALESCE((options->>'deleteAfterSeconds')::int, 604800),
          COALESCE((options->>'warningQueueSize')::int, 0),
          options->>'deadLetter',
          COALESCE((options->>'partition')::bool, false),
          tablename,
          (options->>'heartbeatSeconds')::int,
          COALESCE((options->>'notify')::bool, false)
        )
        ON CONFLICT DO NOTHING
        RETURNING created_on
      )
      SELECT created_on into queue_created_on from q;

      IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
        RETURN;
      END IF;

      EXECUTE format('CREATE TABLE ${e}.%I (LIKE ${e}.job INCLUDING DEFAULTS)', tablename);

      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD PRIMARY KEY (name, id)$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);

      EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i5 ON ${e}.job (name, start_after) WHERE state < 'active' AND NOT blocked$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i4 ON ${e}.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> 'cancelled' AND singleton_on IS NOT NULL$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i7 ON ${e}.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i9 ON ${e}.job (name, id) WHERE blocking AND state = 'completed'$cmd$, tablename);

      IF options->>'policy' = 'short' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i1 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'created' AND policy = 'short'$cmd$, tablename);
      ELSIF options->>'policy' = 'singleton' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i2 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'active' AND policy = 'singleton'$cmd$, tablename);
      ELSIF options->>'policy' = 'stately' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i3 ON ${e}.job (name, state, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'stately'$cmd$, tablename);
      ELSIF options->>'policy' = 'exclusive' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i6 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'$cmd$, tablename);
      ELSIF options->>'policy' = 'key_strict_fifo' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i8 ON ${e}.job (name, singleton_key) WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i10 ON ${e}.job (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE state < 'active' AND NOT blocked AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))$cmd$, tablename);
      END IF;

      EXECUTE format('ALTER TABLE ${e}.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
      EXECUTE format('ALTER TABLE ${e}.job ATTACH PARTITION ${e}.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $$
    LANGUAGE plpgsql;
  `,40:e=>`
    CREATE OR REPLACE FUNCTION ${e}.create_queue(queue_name text, options jsonb)
    RETURNS VOID AS
    $$
    DECLARE
      tablename varchar := CASE WHEN options->>'partition' = 'true'
                            THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
                            ELSE 'job_common'
                            END;
      queue_created_on timestamptz;
    BEGIN

      WITH q as (
        INSERT INTO ${e}.queue (
          name,
          policy,
          retry_limit,
          retry_delay,
          retry_backoff,
          retry_delay_max,
          expire_seconds,
          retention_seconds,
          deletion_seconds,
          warning_queued,
          dead_letter,
          partition,
          table_name,
          heartbeat_seconds,
          notify
        )
        VALUES (
          queue_name,
          options->>'policy',
          COALESCE((options->>'retryLimit')::int, 2),
          COALESCE((options->>'retryDelay')::int, 0),
          COALESCE((options->>'retryBackoff')::bool, false),
          (options->>'retryDelayMax')::int,
          COALESCE((options->>'expireInSeconds')::int, 900),
          COALESCE((options->>'retentionSeconds')::int, 1209600),
          COALESCE((options->>'deleteAfterSeconds')::int, 604800),
          COALESCE((options->>'warningQueueSize')::int, 0),
          options->>'deadLetter',
          COALESCE((options->>'partition')::bool, false),
          tablename,
          (options->>'heartbeatSeconds')::int,
          COALESCE((options->>'notify')::bool, false)
        )
        ON CONFLICT DO NOTHING
        RETURNING created_on
      )
      SELECT created_on into queue_created_on from q;

      IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
        RETURN;
      END IF;

      EXECUTE format('CREATE TABLE ${e}.%I (LIKE ${e}.job INCLUDING DEFAULTS)', tablename);

      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD PRIMARY KEY (name, id)$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);

      EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i11 ON ${e}.job (name, priority DESC, created_on, start_after) WHERE state < 'active' AND NOT blocked$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i4 ON ${e}.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> 'cancelled' AND singleton_on IS NOT NULL$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i7 ON ${e}.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL$cmd$, tablename);
      EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i9 ON ${e}.job (name, id) WHERE blocking AND state = 'completed'$cmd$, tablename);

      IF options->>'policy' = 'short' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i1 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'created' AND policy = 'short'$cmd$, tablename);
      ELSIF options->>'policy' = 'singleton' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i2 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'active' AND policy = 'singleton'$cmd$, tablename);
      ELSIF options->>'policy' = 'stately' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i3 ON ${e}.job (name, state, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'stately'$cmd$, tablename);
      ELSIF options->>'policy' = 'exclusive' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i6 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'$cmd$, tablename);
      ELSIF options->>'policy' = 'key_strict_fifo' THEN
        EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i8 ON ${e}.job (name, singleton_key) WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i10 ON ${e}.job (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE state < 'active' AND NOT blocked AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))$cmd$, tablename);
      END IF;

      EXECUTE format('ALTER TABLE ${e}.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
      EXECUTE format('ALTER TABLE ${e}.job ATTACH PARTITION ${e}.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $$
    LANGUAGE plpgsql;
  `,42:e=>`
    CREATE OR REPLACE FUNCTION ${e}.create_queue(queue_name text, options jsonb)
    RETURNS VOID AS
    $$
    DECLARE
    tablename varchar := CASE WHEN options->>'partition' = 'true'
    THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
    ELSE 'job_common'
    END;
    queue_created_on timestamptz;
    BEGIN

    WITH q as (
    INSERT INTO ${e}.queue (
    name,
    policy,
    retry_limit,
    retry_delay,
    retry_backoff,
    retry_delay_max,
    expire_seconds,
    retention_seconds,
    deletion_seconds,
    warning_queued,
    dead_letter,
    partition,
    table_name,
    heartbeat_seconds,
    notify,
    created_on,
    updated_on
    )
    VALUES (
    queue_name,
    options->>'policy',
    COALESCE((options->>'retryLimit')::int, 2),
    COALESCE((options->>'retryDelay')::int, 0),
    COALESCE((options->>'retryBackoff')::bool, false),
    (options->>'retryDelayMax')::int,
    COALESCE((options->>'expireInSeconds')::int, 900),
    COALESCE((options->>'retentionSeconds')::int, 1209600),
    COALESCE((options->>'deleteAfterSeconds')::int, 604800),
    COALESCE((options->>'warningQueueSize')::int, 0),
    options->>'deadLetter',
    COALESCE((options->>'partition')::bool, false),
    tablename,
    (options->>'heartbeatSeconds')::int,
    COALESCE((options->>'notify')::bool, false),
    ${e}.job_now(),
    ${e}.job_now()
    )
    ON CONFLICT DO NOTHING
    RETURNING created_on
    )
    SELECT created_on into queue_created_on from q;

    IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
    RETURN;
    END IF;

    EXECUTE format('CREATE TABLE ${e}.%I (LIKE ${e}.job INCLUDING DEFAULTS)', tablename);

    EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD PRIMARY KEY (name, id)$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);

    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i11 ON ${e}.job (name, priority DESC, created_on, start_after) WHERE state < 'active' AND NOT blocked$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i4 ON ${e}.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> 'cancelled' AND singleton_on IS NOT NULL$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i7 ON ${e}.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i9 ON ${e}.job (name, id) WHERE blocking AND state = 'completed'$cmd$, tablename);

    IF options->>'policy' = 'short' THEN
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i1 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'created' AND policy = 'short'$cmd$, tablename);
    ELSIF options->>'policy' = 'singleton' THEN
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i2 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'active' AND policy = 'singleton'$cmd$, tablename);
    ELSIF options->>'policy' = 'stately' THEN
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i3 ON ${e}.job (name, state, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'stately'$cmd$, tablename);
    ELSIF options->>'policy' = 'exclusive' THEN
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i6 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'$cmd$, tablename);
    ELSIF options->>'policy' = 'key_strict_fifo' THEN
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i8 ON ${e}.job (name, singleton_key) WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo'$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i10 ON ${e}.job (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE state < 'active' AND NOT blocked AND policy = 'key_strict_fifo'$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))$cmd$, tablename);
    END IF;

    EXECUTE format('ALTER TABLE ${e}.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
    EXECUTE format('ALTER TABLE ${e}.job ATTACH PARTITION ${e}.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $$
    LANGUAGE plpgsql;
  `,43:e=>`
    CREATE OR REPLACE FUNCTION ${e}.create_queue(queue_name text, options jsonb)
    RETURNS VOID AS
    $$
    DECLARE
    tablename varchar := CASE WHEN options->>'partition' = 'true'
    THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
    ELSE 'job_common'
    END;
    queue_created_on timestamptz;
    BEGIN

    WITH q as (
    INSERT INTO ${e}.queue (
    name,
    policy,
    retry_limit,
    retry_delay,
    retry_backoff,
    retry_delay_max,
    expire_seconds,
    retention_seconds,
    deletion_seconds,
    warning_queued,
    dead_letter,
    partition,
    table_name,
    heartbeat_seconds,
    notify,
    created_on,
    updated_on
    )
    VALUES (
    queue_name,
    options->>'policy',
    COALESCE((options->>'retryLimit')::int, 2),
    COALESCE((options->>'retryDelay')::int, 0),
    COALESCE((options->>'retryBackoff')::bool, false),
    (options->>'retryDelayMax')::int,
    COALESCE((options->>'expireInSeconds')::int, 900),
    COALESCE((options->>'retentionSeconds')::int, 1209600),
    COALESCE((options->>'deleteAfterSeconds')::int, 604800),
    COALESCE((options->>'warningQueueSize')::int, 0),
    options->>'deadLetter',
    COALESCE((options->>'partition')::bool, false),
    tablename,
    (options->>'heartbeatSeconds')::int,
    COALESCE((options->>'notify')::bool, false),
    ${e}.job_now(),
    ${e}.job_now()
    )
    ON CONFLICT DO NOTHING
    RETURNING created_on
    )
    SELECT created_on into queue_created_on from q;

    IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
    RETURN;
    END IF;

    EXECUTE format('CREATE TABLE ${e}.%I (LIKE ${e}.job INCLUDING DEFAULTS)', tablename);

    EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD PRIMARY KEY (name, id)$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);

    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i11 ON ${e}.job (name, priority DESC, created_on, start_after) WHERE state < 'active' AND NOT blocked$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i4 ON ${e}.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> 'cancelled' AND singleton_on IS NOT NULL$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i7 ON ${e}.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i9 ON ${e}.job (name, id) WHERE blocking AND state = 'completed'$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i12 ON ${e}.job (source_root_id) WHERE source_root_id IS NOT NULL$cmd$, tablename);

    IF options->>'policy' = 'short' THEN
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i1 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'created' AND policy = 'short'$cmd$, tablename);
    ELSIF options->>'policy' = 'singleton' THEN
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i2 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'active' AND policy = 'singleton'$cmd$, tablename);
    ELSIF options->>'policy' = 'stately' THEN
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i3 ON ${e}.job (name, state, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'stately'$cmd$, tablename);
    ELSIF options->>'policy' = 'exclusive' THEN
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i6 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'$cmd$, tablename);
    ELSIF options->>'policy' = 'key_strict_fifo' THEN
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i8 ON ${e}.job (name, singleton_key) WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo'$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i10 ON ${e}.job (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE state < 'active' AND NOT blocked AND policy = 'key_strict_fifo'$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))$cmd$, tablename);
    END IF;

    EXECUTE format('ALTER TABLE ${e}.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
    EXECUTE format('ALTER TABLE ${e}.job ATTACH PARTITION ${e}.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $$
    LANGUAGE plpgsql;
  `,45:e=>`
    CREATE OR REPLACE FUNCTION ${e}.create_queue(queue_name text, options jsonb)
    RETURNS VOID AS
    $$
    DECLARE
    tablename varchar := CASE WHEN options->>'partition' = 'true'
    THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
    ELSE 'job_common'
    END;
    queue_created_on timestamptz;
    BEGIN

    WITH q as (
    INSERT INTO ${e}.queue (
    name,
    policy,
    retry_limit,
    retry_delay,
    retry_backoff,
    retry_delay_max,
    expire_seconds,
    retention_seconds,
    deletion_seconds,
    warning_queued,
    dead_letter,
    partition,
    table_name,
    heartbeat_seconds,
    notify,
    created_on,
    updated_on
    )
    VALUES (
    queue_name,
    options->>'policy',
    COALESCE((options->>'retryLimit')::int, 2),
    COALESCE((options->>'retryDelay')::int, 0),
    COALESCE((options->>'retryBackoff')::bool, false),
    (options->>'retryDelayMax')::int,
    COALESCE((options->>'expireInSeconds')::int, 900),
    COALESCE((options->>'retentionSeconds')::int, 1209600),
    COALESCE((options->>'deleteAfterSeconds')::int, 604800),
    COALESCE((options->>'warningQueueSize')::int, 0),
    options->>'deadLetter',
    COALESCE((options->>'partition')::bool, false),
    tablename,
    (options->>'heartbeatSeconds')::int,
    COALESCE((options->>'notify')::bool, false),
    ${e}.job_now(),
    ${e}.job_now()
    )
    ON CONFLICT DO NOTHING
    RETURNING created_on
    )
    SELECT created_on into queue_created_on from q;

    IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
    RETURN;
    END IF;

    EXECUTE format('CREATE TABLE ${e}.%I (LIKE ${e}.job INCLUDING DEFAULTS)', tablename);

    EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD PRIMARY KEY (name, id)$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);

    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i11 ON ${e}.job (name, priority DESC, created_on, start_after) WHERE state < 'active' AND NOT blocked$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i4 ON ${e}.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> 'cancelled' AND singleton_on IS NOT NULL$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i7 ON ${e}.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i9 ON ${e}.job (name, id) WHERE blocking AND state = 'completed'$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i12 ON ${e}.job (source_root_id) WHERE source_root_id IS NOT NULL$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i13 ON ${e}.job (name, singleton_key) WHERE state = 'created' AND upsert_by_key$cmd$, tablename);

    IF options->>'policy' = 'short' THEN
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i1 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'created' AND policy = 'short'$cmd$, tablename);
    ELSIF options->>'policy' = 'singleton' THEN
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i2 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'active' AND policy = 'singleton'$cmd$, tablename);
    ELSIF options->>'policy' = 'stately' THEN
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i3 ON ${e}.job (name, state, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'stately'$cmd$, tablename);
    ELSIF options->>'policy' = 'exclusive' THEN
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i6 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'$cmd$, tablename);
    ELSIF options->>'policy' = 'key_strict_fifo' THEN
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i8 ON ${e}.job (name, singleton_key) WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo'$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i10 ON ${e}.job (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE state < 'active' AND NOT blocked AND policy = 'key_strict_fifo'$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))$cmd$, tablename);
    END IF;

    EXECUTE format('ALTER TABLE ${e}.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
    EXECUTE format('ALTER TABLE ${e}.job ATTACH PARTITION ${e}.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $$
    LANGUAGE plpgsql;
  `,46:e=>`
    CREATE OR REPLACE FUNCTION ${e}.create_queue(queue_name text, options jsonb)
    RETURNS VOID AS
    $$
    DECLARE
    tablename varchar := CASE WHEN options->>'partition' = 'true'
    THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
    ELSE 'job_common'
    END;
    queue_created_on timestamptz;
    BEGIN

    WITH q as (
    INSERT INTO ${e}.queue (
    name,
    policy,
    retry_limit,
    retry_delay,
    retry_backoff,
    retry_delay_max,
    expire_seconds,
    retention_seconds,
    deletion_seconds,
    warning_queued,
    dead_letter,
    partition,
    table_name,
    heartbeat_seconds,
    notify,
    created_on,
    updated_on
    )
    VALUES (
    queue_name,
    options->>'policy',
    COALESCE((options->>'retryLimit')::int, 2),
    COALESCE((options->>'retryDelay')::int, 0),
    COALESCE((options->>'retryBackoff')::bool, false),
    (options->>'retryDelayMax')::int,
    COALESCE((options->>'expireInSeconds')::int, 900),
    COALESCE((options->>'retentionSeconds')::int, 1209600),
    COALESCE((options->>'deleteAfterSeconds')::int, 604800),
    COALESCE((options->>'warningQueueSize')::int, 0),
    options->>'deadLetter',
    COALESCE((options->>'partition')::bool, false),
    tablename,
    (options->>'heartbeatSeconds')::int,
    COALESCE((options->>'notify')::bool, false),
    ${e}.job_now(),
    ${e}.job_now()
    )
    ON CONFLICT DO NOTHING
    RETURNING created_on
    )
    SELECT created_on into queue_created_on from q;

    IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
    RETURN;
    END IF;

    EXECUTE format('CREATE TABLE ${e}.%I (LIKE ${e}.job INCLUDING DEFAULTS)', tablename);

    EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD PRIMARY KEY (name, id)$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES ${e}.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);

    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i11 ON ${e}.job (name, priority DESC, created_on, start_after) WHERE state < 'active' AND NOT blocked$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i4 ON ${e}.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> 'cancelled' AND singleton_on IS NOT NULL$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i7 ON ${e}.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i9 ON ${e}.job (name, id) WHERE blocking AND state = 'completed'$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i12 ON ${e}.job (source_root_id) WHERE source_root_id IS NOT NULL$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i13 ON ${e}.job (name, singleton_key) WHERE state = 'created' AND upsert_by_key$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i14 ON ${e}.job (name, state, blocked, start_after) WHERE state IN ('created', 'retry', 'active', 'failed')$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i15 ON ${e}.job (name, created_on)$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i16 ON ${e}.job (name, completed_on) WHERE completed_on IS NOT NULL$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i17 ON ${e}.job (name, singleton_key, created_on) WHERE state < 'active' AND singleton_key IS NOT NULL$cmd$, tablename);

    IF options->>'policy' = 'short' THEN
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i1 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'created' AND policy = 'short'$cmd$, tablename);
    ELSIF options->>'policy' = 'singleton' THEN
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i2 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state = 'active' AND policy = 'singleton'$cmd$, tablename);
    ELSIF options->>'policy' = 'stately' THEN
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i3 ON ${e}.job (name, state, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'stately'$cmd$, tablename);
    ELSIF options->>'policy' = 'exclusive' THEN
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i6 ON ${e}.job (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'$cmd$, tablename);
    ELSIF options->>'policy' = 'key_strict_fifo' THEN
    EXECUTE ${e}.job_table_format($cmd$CREATE UNIQUE INDEX job_i8 ON ${e}.job (name, singleton_key) WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo'$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$CREATE INDEX job_i10 ON ${e}.job (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE state < 'active' AND NOT blocked AND policy = 'key_strict_fifo'$cmd$, tablename);
    EXECUTE ${e}.job_table_format($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))$cmd$, tablename);
    END IF;

    EXECUTE format('ALTER TABLE ${e}.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
    EXECUTE format('ALTER TABLE ${e}.job ATTACH PARTITION ${e}.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $$
    LANGUAGE plpgsql;
  `},Gl={41:e=>`
    CREATE OR REPLACE FUNCTION ${e}.create_queue(queue_name text, options jsonb)
    RETURNS VOID AS
    $$
    BEGIN
    INSERT INTO ${e}.queue (
    name,
    policy,
    retry_limit,
    retry_delay,
    retry_backoff,
    retry_delay_max,
    expire_seconds,
    retention_seconds,
    deletion_seconds,
    warning_queued,
    dead_letter,
    partition,
    table_name,
    heartbeat_seconds
    )
    VALUES (
    queue_name,
    options->>'policy',
    COALESCE((options->>'retryLimit')::int, 2),
    COALESCE((options->>'retryDelay')::int, 0),
    COALESCE((options->>'retryBackoff')::bool, false),
    (options->>'retryDelayMax')::int,
    COALESCE((options->>'expireInSeconds')::int, 900),
    COALESCE((options->>'retentionSeconds')::int, 1209600),
    COALESCE((options->>'deleteAfterSeconds')::int, 604800),
    COALESCE((options->>'warningQueueSize')::int, 0),
    options->>'deadLetter',
    false,
    'job',
    (options->>'heartbeatSeconds')::int
    )
    ON CONFLICT DO NOTHING;
    END;
    $$
    LANGUAGE plpgsql;
  `,42:e=>`
    CREATE OR REPLACE FUNCTION ${e}.create_queue(queue_name text, options jsonb)
    RETURNS VOID AS
    $$
    BEGIN
    INSERT INTO ${e}.queue (
    name,
    policy,
    retry_limit,
    retry_delay,
    retry_backoff,
    retry_delay_max,
    expire_seconds,
    retention_seconds,
    deletion_seconds,
    warning_queued,
    dead_letter,
    partition,
    table_name,
    heartbeat_seconds,
    created_on,
    updated_on
    )
    VALUES (
    queue_name,
    options->>'policy',
    COALESCE((options->>'retryLimit')::int, 2),
    COALESCE((options->>'retryDelay')::int, 0),
    COALESCE((options->>'retryBackoff')::bool, false),
    (options->>'retryDelayMax')::int,
    COALESCE((options->>'expireInSeconds')::int, 900),
    COALESCE((options->>'retentionSeconds')::int, 1209600),
    COALESCE((options->>'deleteAfterSeconds')::int, 604800),
    COALESCE((options->>'warningQueueSize')::int, 0),
    options->>'deadLetter',
    false,
    'job',
    (options->>'heartbeatSeconds')::int,
    ${e}.job_now(),
    ${e}.job_now()
    )
    ON CONFLICT DO NOTHING;
    END;
    $$
    LANGUAGE plpgsql;
  `},Ql={35:(e,t)=>t?`
      CREATE TABLE ${e}.queue_stats (
        id uuid NOT NULL DEFAULT gen_random_uuid(),
        name text NOT NULL,
        deferred_count int NOT NULL DEFAULT 0,
        queued_count   int NOT NULL DEFAULT 0,
        ready_count    int NOT NULL DEFAULT 0,
        active_count   int NOT NULL DEFAULT 0,
        failed_count   int NOT NULL DEFAULT 0,
        total_count    int NOT NULL DEFAULT 0,
        captured_on timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (id)
      )
    `:`
    CREATE TABLE ${e}.queue_stats (
      id uuid NOT NULL DEFAULT gen_random_uuid(),
      name text NOT NULL,
      deferred_count int NOT NULL DEFAULT 0,
      queued_count   int NOT NULL DEFAULT 0,
      ready_count    int NOT NULL DEFAULT 0,
      active_count   int NOT NULL DEFAULT 0,
      failed_count   int NOT NULL DEFAULT 0,
      total_count    int NOT NULL DEFAULT 0,
      captured_on timestamptz NOT NULL DEFAULT now(),
      PRIMARY KEY (id, captured_on)
    ) PARTITION BY RANGE (captured_on)
  `},Jl={35:(e,t)=>{let n="(name, captured_on DESC)";return t?`CREATE INDEX queue_stats_i1 ON ${e}.queue_stats ${n}`:`CREATE INDEX queue_stats_i1 ON ${e}.queue_stats ${n} INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count)`}},JE={35:e=>`
    DO $$
    DECLARE
      d date;
      i int;
      part_name text;
    BEGIN
      FOR i IN 0..1 LOOP
        d := (now() AT TIME ZONE 'UTC')::date + i;
        part_name := 'queue_stats_' || to_char(d, 'YYYYMMDD');
        IF NOT EXISTS (
          SELECT 1 FROM pg_class c
          JOIN pg_namespace n ON n.oid = c.relnamespace
          WHERE n.nspname = '${P(e)}' AND c.relname = part_name
        ) THEN
          EXECUTE format(
            'CREATE TABLE ${e}.%I PARTITION OF ${e}.queue_stats FOR VALUES FROM (%L) TO (%L)',
            part_name,
            to_char(d, 'YYYY-MM-DD') || ' 00:00:00+00',
            to_char(d + 1, 'YYYY-MM-DD') || ' 00:00:00+00'
          );
        END IF;
      END LOOP;
    END;
    $$
  `},zl={36:e=>`
    CREATE OR REPLACE FUNCTION ${e}.job_table_format(command text, table_name text)
    RETURNS text AS
    $$
      SELECT format(
        replace(
          replace(command, '.job', '.%1$I'),
          'job_i', '%1$s_i'
        ),
        table_name
      );
    $$
    LANGUAGE sql IMMUTABLE;
  `,37:e=>`
    CREATE OR REPLACE FUNCTION ${e}.job_table_format(command text, table_name text)
    RETURNS text AS
    $$
      SELECT format(
        regexp_replace(
          regexp_replace(command, '\\.job\\y', '.%1$I', 'g'),
          '\\yjob_i(\\d+)', '%1$s_i\\1', 'g'
        ),
        table_name
      );
    $$
    LANGUAGE sql IMMUTABLE;
  `};function Ft(e){return Mt(e.schema,e.noTablePartitioning,e.noCoveringIndexes,e.noAddColumnBackfill)}function Mt(e,t=!1,n=!1,o=!1){return[{release:"11.1.0",version:26,previous:25,install:[M[26](e),`CREATE UNIQUE INDEX job_i6 ON ${e}.job_common (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'`],uninstall:[`DROP INDEX ${e}.job_i6`]},{release:"12.6.0",version:27,previous:26,install:[`ALTER TABLE ${e}.version ADD COLUMN IF NOT EXISTS bam_on timestamp with time zone`,`
        CREATE TABLE IF NOT EXISTS ${e}.bam (
          id uuid PRIMARY KEY default gen_random_uuid(),
          name text NOT NULL,
          version int NOT NULL,
          status text NOT NULL DEFAULT 'pending',
          queue text,
          table_name text NOT NULL,
          command text NOT NULL,
          error text,
          created_on timestamp with time zone NOT NULL DEFAULT now(),
          started_on timestamp with time zone,
          completed_on timestamp with time zone
        )
        `,`CREATE FUNCTION ${e}.job_table_format(command text, table_name text)
          RETURNS text AS
          $$
            SELECT format(
              replace(
                replace(command, '.job', '.%1$I'),
                'job_i', '%1$s_i'
              ),
              table_name
            );
          $$
          LANGUAGE sql IMMUTABLE;
        `,`
        CREATE OR REPLACE FUNCTION ${e}.job_table_run_async(command_name text, version int, command text, tbl_name text DEFAULT NULL, queue_name text DEFAULT NULL)
        RETURNS VOID AS
        $$
        BEGIN
          IF queue_name IS NOT NULL THEN
            SELECT table_name INTO tbl_name FROM ${e}.queue WHERE name = queue_name;
          END IF;

          IF tbl_name IS NOT NULL THEN
            INSERT INTO ${e}.bam (name, version, status, queue, table_name, command)
            VALUES (
              command_name,
              version,
              'pending',
              queue_name,
              tbl_name,
              ${e}.job_table_format(command, tbl_name)
            );
            RETURN;
          END IF;

          INSERT INTO ${e}.bam (name, version, status, queue, table_name, command)
          SELECT
            command_name,
            version,
            'pending',
            NULL,
            'job_common',
            ${e}.job_table_format(command, 'job_common')
          UNION ALL
          SELECT
            command_name,
            version,
            'pending',
            queue.name,
            queue.table_name,
            ${e}.job_table_format(command, queue.table_name)
          FROM ${e}.queue
          WHERE partition = true;
        END;
        $$
        LANGUAGE plpgsql;
        `,`
        CREATE OR REPLACE FUNCTION ${e}.job_table_run(command text, tbl_name text DEFAULT NULL, queue_name text DEFAULT NULL)
        RETURNS VOID AS
        $$
        DECLARE
          tbl RECORD;
        BEGIN
          IF queue_name IS NOT NULL THEN
            SELECT table_name INTO tbl_name FROM ${e}.queue WHERE name = queue_name;
          END IF;

          IF tbl_name IS NOT NULL THEN
            EXECUTE ${e}.job_table_format(command, tbl_name);
            RETURN;
          END IF;

          EXECUTE ${e}.job_table_format(command, 'job_common');

          FOR tbl IN SELECT table_name FROM ${e}.queue WHERE partition = true
          LOOP
            EXECUTE ${e}.job_table_format(command, tbl.table_name);
          END LOOP;
        END;
        $$
        LANGUAGE plpgsql;
        `,`ALTER TABLE ${e}.job ADD COLUMN IF NOT EXISTS group_id text`,`ALTER TABLE ${e}.job ADD COLUMN IF NOT EXISTS group_tier text`,M[27](e),`ALTER INDEX IF EXISTS ${e}.job_i1 RENAME TO job_common_i1`,`ALTER INDEX IF EXISTS ${e}.job_i2 RENAME TO job_common_i2`,`ALTER INDEX IF EXISTS ${e}.job_i3 RENAME TO job_common_i3`,`ALTER INDEX IF EXISTS ${e}.job_i4 RENAME TO job_common_i4`,`ALTER INDEX IF EXISTS ${e}.job_i5 RENAME TO job_common_i5`,`ALTER INDEX IF EXISTS ${e}.job_i6 RENAME TO job_common_i6`,`ALTER INDEX IF EXISTS ${e}.job_i7 RENAME TO job_common_i7`],async:[`SELECT ${e}.job_table_run_async(
          'group_concurency_index',
          $VERSION$,
          $$
          CREATE INDEX CONCURRENTLY IF NOT EXISTS job_i7 ON ${e}.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL
          $$
        )`],uninstall:[`ALTER INDEX ${e}.job_common_i6 RENAME TO job_i6`,`ALTER INDEX ${e}.job_common_i5 RENAME TO job_i5`,`ALTER INDEX ${e}.job_common_i4 RENAME TO job_i4`,`ALTER INDEX ${e}.job_common_i3 RENAME TO job_i3`,`ALTER INDEX ${e}.job_common_i2 RENAME TO job_i2`,`ALTER INDEX ${e}.job_common_i1 RENAME TO job_i1`,`SELECT ${e}.job_table_run('DROP INDEX IF EXISTS ${e}.job_i7')`,M[26](e),`DROP FUNCTION ${e}.job_table_run(text, text, text)`,`DROP FUNCTION ${e}.job_table_run_async(text, int, text, text, text)`,`DROP FUNCTION ${e}.job_table_format(text, text)`,`DROP TABLE ${e}.bam`,`ALTER TABLE ${e}.version DROP COLUMN bam_on`,`ALTER TABLE ${e}.job DROP COLUMN group_tier`,`ALTER TABLE ${e}.job DROP COLUMN group_id`]},{release:"12.10.0",version:28,previous:27,install:[`SELECT ${e}.job_table_run($cmd$ALTER TABLE ${e}.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))$cmd$, 'job_common')`,M[28](e)],async:[`SELECT ${e}.job_table_run_async(
          'key_strict_fifo_index',
          $VERSION$,
          $$
          CREATE UNIQUE INDEX CONCURRENTLY IF NOT EXISTS job_i8 ON ${e}.job (name, singleton_key) WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo'
          $$
        , 'job_common')`],uninstall:[`SELECT ${e}.job_table_run('DROP INDEX IF EXISTS ${e}.job_i8')`,`SELECT ${e}.job_table_run('ALTER TABLE ${e}.job DROP CONSTRAINT IF EXISTS job_key_strict_fifo_singleton_key_check')`,M[27](e)]},{release:"12.11.0",version:29,previous:28,install:[`CREATE TABLE ${e}.warning (
          id uuid PRIMARY KEY default gen_random_uuid(),
          type text NOT NULL,
          message text NOT NULL,
          data jsonb,
          created_on timestamp with time zone NOT NULL DEFAULT now()
        )`,`CREATE INDEX warning_i1 ON ${e}.warning (created_on DESC)`],uninstall:[`DROP INDEX ${e}.warning_i1`,`DROP TABLE ${e}.warning`]},{release:"12.12.0",version:30,previous:29,install:[`ALTER TABLE ${e}.job ADD COLUMN heartbeat_on timestamp with time zone`,`ALTER TABLE ${e}.job ADD COLUMN heartbeat_seconds int`,`ALTER TABLE ${e}.queue ADD COLUMN heartbeat_seconds int`,M[30](e)],uninstall:[M[28](e),`ALTER TABLE ${e}.queue DROP COLUMN heartbeat_seconds`,`ALTER TABLE ${e}.job DROP COLUMN heartbeat_seconds`,`ALTER TABLE ${e}.job DROP COLUMN heartbeat_on`]},{release:"12.19.0",version:31,previous:30,install:[`ALTER TABLE ${e}.job ADD COLUMN blocked boolean NOT NULL DEFAULT false`,`ALTER TABLE ${e}.job ADD COLUMN blocking boolean NOT NULL DEFAULT false`,`ALTER TABLE ${e}.job ADD COLUMN pending_dependencies int NOT NULL DEFAULT 0`,`
        CREATE TABLE IF NOT EXISTS ${e}.job_dependency (
          child_name text NOT NULL,
          child_id uuid NOT NULL,
          parent_name text NOT NULL,
          parent_id uuid NOT NULL,
          PRIMARY KEY (child_name, child_id, parent_name, parent_id)
        )
        `,`CREATE INDEX IF NOT EXISTS job_dep_parent_idx ON ${e}.job_dependency (parent_name, parent_id)`,M[31](e)],uninstall:[`DROP INDEX IF EXISTS ${e}.job_dep_parent_idx`,`DROP TABLE IF EXISTS ${e}.job_dependency`,M[30](e),`SELECT ${e}.job_table_run($cmd$DROP INDEX IF EXISTS ${e}.job_i5$cmd$)`,`SELECT ${e}.job_table_run($cmd$CREATE INDEX job_i5 ON ${e}.job (name, start_after) INCLUDE (priority, created_on, id) WHERE state < 'active'$cmd$)`,`ALTER TABLE ${e}.job DROP COLUMN pending_dependencies`,`ALTER TABLE ${e}.job DROP COLUMN blocking`,`ALTER TABLE ${e}.job DROP COLUMN blocked`]},{release:"12.21.0",version:32,previous:31,install:[`ALTER TABLE ${e}.queue ADD COLUMN notify boolean NOT NULL DEFAULT false`,M[32](e),`ALTER TABLE ${e}.queue ADD COLUMN failed_count int NOT NULL DEFAULT 0`,`ALTER TABLE ${e}.queue ADD COLUMN ready_count int NOT NULL DEFAULT 0`],uninstall:[`ALTER TABLE ${e}.queue DROP COLUMN ready_count`,`ALTER TABLE ${e}.queue DROP COLUMN failed_count`,M[31](e),`ALTER TABLE ${e}.queue DROP COLUMN notify`]},{release:"12.22.0",version:33,previous:32,install:[`ALTER TABLE ${e}.version ADD COLUMN IF NOT EXISTS flow_on timestamp with time zone`,`ALTER TABLE ${e}.bam ALTER COLUMN created_on SET DEFAULT clock_timestamp()`,M[33](e)],async:[`SELECT ${e}.job_table_run_async(
          'flow_resolver_index',
          $VERSION$,
          $$
          CREATE INDEX CONCURRENTLY IF NOT EXISTS job_i9 ON ${e}.job (name, id) WHERE blocking AND state = 'completed'
          $$
        )`,`SELECT ${e}.job_table_run_async(
          'fetch_index_drop',
          $VERSION$,
          $$
          DROP INDEX CONCURRENTLY IF EXISTS ${e}.job_i5
          $$
        )`,`SELECT ${e}.job_table_run_async(
          'fetch_index',
          $VERSION$,
          $$
          CREATE INDEX CONCURRENTLY IF NOT EXISTS job_i5 ON ${e}.job (name, start_after) WHERE state < 'active' AND NOT blocked
          $$
        )`],uninstall:[M[32](e),`SELECT ${e}.job_table_run($cmd$DROP INDEX IF EXISTS ${e}.job_i5$cmd$)`,`SELECT ${e}.job_table_run($cmd$CREATE INDEX job_i5 ON ${e}.job (name, start_after) INCLUDE (priority, created_on, id) WHERE state < 'active' AND NOT blocked$cmd$)`,`SELECT ${e}.job_table_run($cmd$DROP INDEX IF EXISTS ${e}.job_i9$cmd$)`,`ALTER TABLE ${e}.version DROP COLUMN flow_on`]},{release:"12.23.0",version:34,previous:33,install:[`ALTER TABLE ${e}.job ADD COLUMN IF NOT EXISTS source_name text`,`ALTER TABLE ${e}.job ADD COLUMN IF NOT EXISTS source_id uuid`,`ALTER TABLE ${e}.job ADD COLUMN IF NOT EXISTS source_created_on timestamp with time zone`,`ALTER TABLE ${e}.job ADD COLUMN IF NOT EXISTS source_retry_count int`],uninstall:[`ALTER TABLE ${e}.job DROP COLUMN source_name`,`ALTER TABLE ${e}.job DROP COLUMN source_id`,`ALTER TABLE ${e}.job DROP COLUMN source_created_on`,`ALTER TABLE ${e}.job DROP COLUMN source_retry_count`]},{release:"12.24.0",version:35,previous:34,install:[...t?[Ql[35](e,!0),Jl[35](e,n)]:[Ql[35](e,!1),Jl[35](e,n),JE[35](e)],`ALTER TABLE ${e}.queue ADD COLUMN ready_history int[] NOT NULL DEFAULT '{}'`],uninstall:[`ALTER TABLE ${e}.queue DROP COLUMN ready_history`,`DROP TABLE IF EXISTS ${e}.queue_stats`]},{release:"12.24.1",version:36,previous:35,install:[`ALTER TABLE ${e}.bam ALTER COLUMN created_on SET DEFAULT clock_timestamp()`],uninstall:[]},{release:"12.26.0",version:37,previous:36,install:t?[]:[zl[37](e)],uninstall:t?[]:[zl[36](e)]},{release:"12.28.0",version:38,previous:37,install:t?[]:[M[38](e)],async:t?[{name:"key_strict_fifo_head_index",table:"job",command:`CREATE INDEX CONCURRENTLY IF NOT EXISTS job_i10 ON ${e}.job (name, singleton_key, state DESC, created_on, id)${n?"":" INCLUDE (start_after)"} WHERE state < 'active' AND NOT blocked AND policy = 'key_strict_fifo'`}]:[{name:"key_strict_fifo_head_index",partitionPolicy:"key_strict_fifo",command:`CREATE INDEX CONCURRENTLY IF NOT EXISTS job_i10 ON ${e}.job (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE state < 'active' AND NOT blocked AND policy = 'key_strict_fifo'`}],uninstall:t?[`DROP INDEX IF EXISTS ${e}.job_i10`]:[M[33](e),`SELECT ${e}.job_table_run($cmd$DROP INDEX IF EXISTS ${e}.job_i10$cmd$)`]},{release:"12.29.0",version:39,previous:38,install:[`ALTER TABLE ${e}.version ADD COLUMN IF NOT EXISTS reindex_on timestamp with time zone`],uninstall:[`ALTER TABLE ${e}.version DROP COLUMN reindex_on`]},{release:"12.30.0",version:40,previous:39,install:[`ALTER TABLE ${e}.version ADD COLUMN IF NOT EXISTS monitor_backoff_on timestamp with time zone`,`ALTER TABLE ${e}.queue ADD COLUMN IF NOT EXISTS monitor_claim_on timestamp with time zone`,...o?[]:[`UPDATE ${e}.queue SET monitor_claim_on = monitor_on WHERE monitor_claim_on IS NULL`],...t?[]:[M[40](e)]],async:[{name:"fetch_index_priority_build",command:`CREATE INDEX CONCURRENTLY IF NOT EXISTS job_i11 ON ${e}.job (name, priority DESC, created_on, start_after) WHERE state < 'active' AND NOT blocked`},{name:"fetch_index_retire",command:`DROP INDEX CONCURRENTLY IF EXISTS ${e}.job_i5`}].map(a=>t?{...a,table:"job"}:a),uninstall:[...t?[`CREATE INDEX IF NOT EXISTS job_i5 ON ${e}.job (name, start_after) WHERE state < 'active' AND NOT blocked`,`DROP INDEX IF EXISTS ${e}.job_i11`]:[M[38](e),`SELECT ${e}.job_table_run($cmd$CREATE INDEX IF NOT EXISTS job_i5 ON ${e}.job (name, start_after) WHERE state < 'active' AND NOT blocked$cmd$)`,`SELECT ${e}.job_table_run($cmd$DROP INDEX IF EXISTS ${e}.job_i11$cmd$)`],`ALTER TABLE ${e}.queue DROP COLUMN monitor_claim_on`,`ALTER TABLE ${e}.version DROP COLUMN monitor_backoff_on`]},{release:"12.31.0",version:41,previous:40,install:[`ALTER TABLE ${e}.schedule ADD COLUMN IF NOT EXISTS kind text NOT NULL DEFAULT 'cron' CHECK (kind IN ('cron', 'rrule'))`,...o?[]:[`UPDATE ${e}.schedule SET kind = 'rrule'
              WHERE kind = 'cron'
                AND (cron ~* '(^|[[:space:]]|;)FREQ=' OR cron ~* '(^|[[:space:]])(DTSTART|RRULE|RDATE|EXDATE)[;:]')`],`UPDATE ${e}.schedule SET timezone = 'UTC' WHERE timezone IS NULL`,`ALTER TABLE ${e}.schedule ALTER COLUMN timezone SET DEFAULT 'UTC'`,`ALTER TABLE ${e}.schedule ADD COLUMN IF NOT EXISTS last_job_id uuid`],uninstall:[`ALTER TABLE ${e}.schedule DROP COLUMN kind`,`ALTER TABLE ${e}.schedule DROP COLUMN last_job_id`]},{release:"12.33.0",version:42,previous:41,install:[`CREATE OR REPLACE FUNCTION ${e}.job_now()
 RETURNS timestamp with time zone
 LANGUAGE sql
 STABLE
AS $function$
      SELECT pg_catalog.now();
    $function$
`,t?Gl[42](e):M[42](e)],uninstall:[t?Gl[41](e):M[40](e),`DROP FUNCTION ${e}.job_now()`]},{release:"12.35.0",version:43,previous:42,install:[`ALTER TABLE ${e}.queue
          ADD COLUMN created_delta int NOT NULL DEFAULT 0,
          ADD COLUMN completed_delta int NOT NULL DEFAULT 0,
          ADD COLUMN failed_delta int NOT NULL DEFAULT 0,
          ADD COLUMN delta_on timestamp with time zone,
          ADD COLUMN delta_seconds int`,`ALTER TABLE ${e}.queue_stats
          ADD COLUMN created_delta int,
          ADD COLUMN completed_delta int,
          ADD COLUMN failed_delta int,
          ADD COLUMN delta_seconds int,
          ADD COLUMN delta_on timestamp with time zone`,`ALTER TABLE ${e}.job
          ADD COLUMN IF NOT EXISTS source_output jsonb,
          ADD COLUMN IF NOT EXISTS source_root_id uuid`,...t?[]:[M[43](e)]],async:[{name:"source_root_index_build",...t?{table:"job"}:{},command:`CREATE INDEX CONCURRENTLY IF NOT EXISTS job_i12 ON ${e}.job (source_root_id) WHERE source_root_id IS NOT NULL`}],uninstall:[...t?[`DROP INDEX IF EXISTS ${e}.job_i12`]:[M[42](e),`SELECT ${e}.job_table_run($cmd$DROP INDEX IF EXISTS ${e}.job_i12$cmd$)`],`ALTER TABLE ${e}.queue
          DROP COLUMN created_delta,
          DROP COLUMN completed_delta,
          DROP COLUMN failed_delta,
          DROP COLUMN delta_on,
          DROP COLUMN delta_seconds`,`ALTER TABLE ${e}.queue_stats
          DROP COLUMN created_delta,
          DROP COLUMN completed_delta,
          DROP COLUMN failed_delta,
          DROP COLUMN delta_seconds,
          DROP COLUMN delta_on`,`ALTER TABLE ${e}.job
          DROP COLUMN source_output,
          DROP COLUMN source_root_id`]},{release:"12.36.0",version:44,previous:43,install:[`CREATE TABLE ${e}.instance (
          id uuid PRIMARY KEY,
          name text,
          host text NOT NULL,
          pid int NOT NULL,
          version text NOT NULL,
          node_version text NOT NULL,
          application_name text,
          heartbeat_seconds int NOT NULL,
          supervise bool NOT NULL,
          schedule bool NOT NULL,
          migrate bool NOT NULL,
          persist_queue_stats bool NOT NULL,
          persist_warnings bool NOT NULL,
          pool_max int,
          pool_total int,
          pool_idle int,
          pool_waiting int,
          workers jsonb NOT NULL DEFAULT '[]'::jsonb,
          metrics jsonb,
          config jsonb NOT NULL DEFAULT '{}'::jsonb,
          crash_restarts int NOT NULL DEFAULT 0,
          crash_restarts_since timestamptz,
          started_on timestamptz NOT NULL DEFAULT now(),
          heartbeat_on timestamptz NOT NULL DEFAULT now(),
          stopped_on timestamptz
        )`,`ALTER TABLE ${e}.queue
          ADD COLUMN blocked_count int NOT NULL DEFAULT 0,
          ADD COLUMN wait_bins int[],
          ADD COLUMN run_bins int[],
          ADD COLUMN ready_oldest_seconds int`,`ALTER TABLE ${e}.queue_stats
          ADD COLUMN wait_bins int[],
          ADD COLUMN run_bins int[],
          ADD COLUMN ready_oldest_seconds int`,`ALTER TABLE ${e}.job ADD COLUMN IF NOT EXISTS trace_context jsonb`],uninstall:[`DROP TABLE ${e}.instance`,`ALTER TABLE ${e}.queue
          DROP COLUMN blocked_count,
          DROP COLUMN wait_bins,
          DROP COLUMN run_bins,
          DROP COLUMN ready_oldest_seconds`,`ALTER TABLE ${e}.queue_stats
          DROP COLUMN wait_bins,
          DROP COLUMN run_bins,
          DROP COLUMN ready_oldest_seconds`,`ALTER TABLE ${e}.job DROP COLUMN trace_context`]},{release:"12.37.0",version:45,previous:44,install:[`ALTER TABLE ${e}.job ADD COLUMN IF NOT EXISTS upsert_by_key bool`,t?`CREATE UNIQUE INDEX job_i13 ON ${e}.job (name, singleton_key) WHERE state = 'created' AND upsert_by_key`:M[45](e)],async:t?[]:[{name:"upsert_index_build",command:`CREATE UNIQUE INDEX CONCURRENTLY IF NOT EXISTS job_i13 ON ${e}.job (name, singleton_key) WHERE state = 'created' AND upsert_by_key`}],uninstall:[...t?[`DROP INDEX IF EXISTS ${e}.job_i13 CASCADE`]:[M[43](e),`SELECT ${e}.job_table_run($cmd$DROP INDEX IF EXISTS ${e}.job_i13$cmd$)`],`ALTER TABLE ${e}.job DROP COLUMN upsert_by_key`]},{release:"12.38.0",version:46,previous:45,install:[`ALTER TABLE ${e}.queue ADD COLUMN IF NOT EXISTS retained_count int, ADD COLUMN IF NOT EXISTS retained_on timestamp with time zone`,...t?[]:[M[46](e)]],async:[{name:"live_index_build",command:`CREATE INDEX CONCURRENTLY IF NOT EXISTS job_i14 ON ${e}.job (name, state, blocked, start_after) WHERE state IN ('created', 'retry', 'active', 'failed')`},{name:"created_index_build",command:`CREATE INDEX CONCURRENTLY IF NOT EXISTS job_i15 ON ${e}.job (name, created_on)`},{name:"completed_index_build",command:`CREATE INDEX CONCURRENTLY IF NOT EXISTS job_i16 ON ${e}.job (name, completed_on) WHERE completed_on IS NOT NULL`},{name:"queued_key_index_build",command:`CREATE INDEX CONCURRENTLY IF NOT EXISTS job_i17 ON ${e}.job (name, singleton_key, created_on) WHERE state < 'active' AND singleton_key IS NOT NULL`}].map(a=>t?{...a,table:"job"}:a).concat(t?[{name:"queue_stats_retention_index_build",table:"queue_stats",command:`CREATE INDEX CONCURRENTLY IF NOT EXISTS queue_stats_i2 ON ${e}.queue_stats (captured_on, id)`}]:[]),uninstall:[...t?[`DROP INDEX IF EXISTS ${e}.queue_stats_i2`,`DROP INDEX IF EXISTS ${e}.job_i17`,`DROP INDEX IF EXISTS ${e}.job_i16`,`DROP INDEX IF EXISTS ${e}.job_i15`,`DROP INDEX IF EXISTS ${e}.job_i14`]:[M[45](e),`SELECT ${e}.job_table_run($cmd$DROP INDEX IF EXISTS ${e}.job_i17$cmd$)`,`SELECT ${e}.job_table_run($cmd$DROP INDEX IF EXISTS ${e}.job_i16$cmd$)`,`SELECT ${e}.job_table_run($cmd$DROP INDEX IF EXISTS ${e}.job_i15$cmd$)`,`SELECT ${e}.job_table_run($cmd$DROP INDEX IF EXISTS ${e}.job_i14$cmd$)`],`ALTER TABLE ${e}.queue DROP COLUMN retained_on, DROP COLUMN retained_count`]},{release:"12.39.0",version:47,previous:46,install:[`ALTER TABLE ${e}.schedule ADD COLUMN IF NOT EXISTS sent_on timestamp with time zone`],uninstall:[`ALTER TABLE ${e}.schedule DROP COLUMN sent_on`]},{release:"12.40.0",version:48,previous:47,install:[`ALTER TABLE ${e}.queue ADD COLUMN IF NOT EXISTS paused_on timestamp with time zone`],uninstall:[`ALTER TABLE ${e}.queue DROP COLUMN paused_on`]}]}var Oe={name:"pg-boss",version:"12.40.0",description:"Queueing jobs in Postgres from Node.js like a boss",type:"module",main:"./dist/index.js",types:"./dist/index.d.ts",bin:{"pg-boss":"./dist/cli.js"},engines:{node:">=22.12.0"},dependencies:{"cron-parser":"5.10.6",pg:"^8.23.1","rrule-temporal":"^2.3.0","serialize-error":"^13.1.0"},peerDependencies:{"@opentelemetry/api":"^1.9.0"},devDependencies:{"@electric-sql/pglite":"^0.5.17","@opentelemetry/api":"^1.9.1","@opentelemetry/core":"^2.11.0","@opentelemetry/sdk-metrics":"^2.12.1","@opentelemetry/sdk-node":"^0.222.0","@opentelemetry/sdk-trace":"^2.12.1","@prisma/adapter-pg":"^7.10.1","@prisma/client":"^7.10.1","@tsconfig/node-ts":"^23.6.5","@tsconfig/node22":"^22.0.7","@types/bun":"^1.4.5","@types/luxon":"^3.7.6","@types/node":"^22.20.5","@types/pg":"^8.23.1","@vitest/coverage-v8":"^4.1.12","cross-env":"^10.1.0","drizzle-orm":"^1.0.0-rc.5-ab785fc",eslint:"^9.39.5",knex:"^3.3.0",kysely:"^0.29.9",luxon:"^3.7.2",neostandard:"^0.13.0",postgres:"^3.4.9",prisma:"^7.10.1",tsx:"^4.23.15",typescript:"^6.0.3",vite:"^8.3.8",vitest:"^4.1.12"},scripts:{build:"npm run clean && tsc --project tsconfig.build.json",clean:`node -e "fs.rmSync('dist',{recursive:true,force:true})"`,prepublishOnly:"npm install && npm test && npm run build",pretest:"prisma generate --schema=test/prisma/schema.prisma && npm run tsc && npm run gen:manifest:check",test:"eslint . && vitest run","test:distributed":"cross-env DISTRIBUTED=true npm test","test:ci":"npm run cover && cross-env DISTRIBUTED=true npm run cover && npm run test:pglite","test:cockroachdb":"cross-env DB_TYPE=cockroachdb COCKROACH_HOST=localhost npm test -- test/distributedDatabaseTest.ts","test:cockroachdb:migrations":"cross-env DB_TYPE=cockroachdb COCKROACH_HOST=localhost npm test -- test/migrationTest.ts","test:cockroachdb:full":"cross-env DB_TYPE=cockroachdb COCKROACH_HOST=localhost npm test -- --no-file-parallelism","test:cockroachdb:single":"docker compose -f docker-compose.cockroach-single.yaml up -d --wait && cross-env DB_TYPE=cockroachdb COCKROACH_HOST=localhost npm test -- --no-file-parallelism","test:yugabytedb:full":"cross-env DB_TYPE=yugabytedb YUGABYTE_HOST=localhost npm test -- --no-file-parallelism","test:citus:full":"cross-env DB_TYPE=citus CITUS_HOST=localhost CITUS_PORT=5434 npm test","test:pglite":"cross-env DB_TYPE=pglite npm test","test:bun":"tsc --noEmit -p tsconfig.bun.json && bun test test/bun","test:types-dist":"npm run build && tsc -p test/types-dist/tsconfig.json",lint:"eslint .","lint:fix":"eslint . --fix",cover:"npm test -- --coverage",tsc:"tsc --noEmit",cli:"node ./dist/cli.js","gen:manifest":"tsx scripts/gen-manifest.ts","gen:manifest:check":"tsx scripts/gen-manifest.ts --check",console:"tsx scripts/console.js",seed:"tsx scripts/seed-queue-stats.js",readme:"node ./examples/readme.js",docs:"npm run docs:dev --prefix docs","docs:readme":"node ./scripts/sync-readme.js","docs:anchors":"node ./scripts/check-doc-anchors.mjs","docs:sponsors":"node --env-file-if-exists=.env ./scripts/sync-sponsors.js","sponsors:label":"node --env-file-if-exists=.env ./scripts/sponsor-label.js","test:browser":"vite --config test/browser/vite.config.mjs"},pgboss:{schema:48},repository:{type:"git",url:"git+https://github.com/timgit/pg-boss.git"},author:"timgit",license:"MIT",bugs:{url:"https://github.com/timgit/pg-boss/issues"},homepage:"https://pgboss.io",keywords:["postgresql","postgres","queue","job"],files:["dist","README.md","LICENSE","package.json"]};var Fe=Oe.pgboss.schema,VE=/^[a-z_][a-z0-9_]*$/;function Ht(e,t){return qt(t?{schema:e,backend:t}:{schema:e})}async function ZE(e,t){if(!t.inlineTableIndexes)return t;let{rows:n}=await e.executeSql(er);return/cockroachdb/i.test(String(n[0]?.version??""))?t:{...t,inlineTableIndexes:!1}}var xo=class{static constructionPlans(t=fe,n={}){let{createSchema:o=!0,backend:a}=n,r=Ht(t,a);return Ln(t,Fe,{createSchema:o,noTablePartitioning:r.noTablePartitioning,noDeferrableConstraints:r.noDeferrableConstraints,noAdvisoryLocks:r.noAdvisoryLocks,noCoveringIndexes:r.noCoveringIndexes,inlineTableIndexes:r.inlineTableIndexes})}static migrationPlans(t=fe,n=Fe-1,o={}){let a=Ht(t,o.backend);return Uo(t,n,Ft(a),a.noAdvisoryLocks,{inlineAsync:!0,partitionTables:o.partitionTables})}static uninstallPlans(t=fe,n={}){let o=Ht(t,n.backend);return Tl(t,!o.noTablePartitioning)}static rollbackPlans(t=fe,n=Fe,o={}){let a=Ht(t,o.backend);return jo(t,n,Ft(a),a.noAdvisoryLocks)}config;db;migrations;constructor(t,n){for(let o of Ao)(0,Xt.default)(typeof n[o]=="boolean",`contractor assert: config was not resolved (${o} is ${typeof n[o]}). Pass a config from attorney.getConfig().`);this.config=n,this.db=t,this.migrations=this.config.migrations||Ft(this.config)}async schemaVersion(){let t=await this.db.executeSql(Ii(this.config.schema));return t.rows.length?parseInt(t.rows[0].version):null}async isInstalled(){return!!(await this.db.executeSql(wi(this.config.schema))).rows[0].name}async start(){if(await this.isInstalled()){let n=await this.schemaVersion();n!==null&&Fe>n&&await this.migrate(n)}else await this.assertNoSchemaCaseVariant(),await this.create()}async assertNoSchemaCaseVariant(){if(this.config.allowSchemaCaseVariant)return;let t=this.config.schema,n;try{n=(await this.db.executeSql(ji(t))).rows.map(r=>r.name)}catch{return}if(n.length===0)return;let o=n.map(a=>VE.test(a)?`'${a}'`:`'"${a}"'`);throw new Error(`pg-boss is not installed in schema ${t}, but is installed in ${n.map(a=>`"${a}"`).join(", ")}, which differs only in case. PostgreSQL folds unquoted names to lower case and stores quoted names verbatim, so these are different schemas. To use the existing installation, set schema: ${o.join(" or ")}. To install a new schema beside it anyway, set allowSchemaCaseVariant: true.`)}async detectDrift(t={}){let n=this.config.schema,a=!!(await this.db.executeSql(pl(n))).rows[0].name,r=a?(await this.db.executeSql(fl(n))).rows:[],s=(await this.db.executeSql(Ma(n))).rows.map(f=>({name:f.name,table:f.table,valid:f.valid,def:f.def,constraintBacked:f.constraintBacked})),l=[];try{l=(await this.db.executeSql(bl(n))).rows.map(S=>S.command)}catch{l=[]}let c=[],u=!0;try{c=(await this.db.executeSql(Ha(n))).rows.map(S=>({name:S.name,def:S.def}))}catch{u=!1}let d=[];try{d=(await this.db.executeSql(Xa(n))).rows.map(S=>S.label)}catch{d=[]}let _=null;try{_=(await this.db.executeSql(Ba(n))).rows.map(S=>S.table)}catch{_=null}let m=[];try{m=(await this.db.executeSql(Wa(n))).rows.map(S=>({table:S.table,column:S.column,default:S.default,type:S.type,notNull:S.notNull}))}catch{m=[]}let b=[];try{b=(await this.db.executeSql(Pa(n))).rows.map(S=>({table:S.table,def:S.def}))}catch{b=[]}let E=new Set(l.map(Dt).filter(f=>f!==null)),p=this.config.backend!=="cockroachdb",T=yl(n,a,r).map(f=>p?f:{table:f.table,columns:f.columns}),y=hl(n,a,r).map(f=>this.config.noCoveringIndexes?{...f,include:""}:f);return Ya({indexes:{expected:y,live:s,building:E,presenceOnly:!p},tables:{expected:Sl(n,a,r),live:_??[...new Set(m.map(f=>f.table))]},functions:u?{expected:Cl(n,a,t),live:c,presenceOnly:!p}:void 0,columns:{expected:T,live:m},constraints:p?{expected:Al(n,a),live:b}:void 0,enum:{name:"job_state",expected:$l,actual:d}})}async detectClockOverride(){try{let t=await this.db.executeSql(ar(this.config.schema));return rr(t.rows[0]?.source)}catch{return!1}}async restoreClockFunction(){await this.db.executeSql(ir(this.config.schema))}async check(){if(!await this.isInstalled())throw new Error("pg-boss is not installed");let n=await this.schemaVersion();if(Fe!==n)throw new Error("pg-boss database requires migrations")}async create(){try{let t=Ln(this.config.schema,Fe,await ZE(this.db,this.config));await this.db.executeSql(t)}catch(t){(0,Xt.default)(t.message.includes(Va),t)}}async migrate(t){try{let n=Uo(this.config.schema,t,this.migrations,this.config.noAdvisoryLocks);await this.db.executeSql(n)}catch(n){(0,Xt.default)(n.message.includes(Ka),n)}}async next(t){let n=Kl(this.config.schema,t,this.migrations,this.config.noAdvisoryLocks);await this.db.executeSql(n)}async rollback(t){let n=jo(this.config.schema,t,this.migrations,this.config.noAdvisoryLocks);await this.db.executeSql(n)}},Vl=xo;var O=g(eu(),1),We=g(nu(),1),bc=g(au(),1);var ru=Symbol("isNonError");function Wt(e,t,n){Object.defineProperty(e,t,{value:n,writable:!1,enumerable:!1,configurable:!1})}function e_(e){if(e===void 0)return"undefined";if(e===null)return"null";if(typeof e=="string")return e;if(typeof e=="number"||typeof e=="boolean")return String(e);if(typeof e=="bigint")return`${e}n`;if(typeof e=="symbol")return e.toString();if(typeof e=="function")return`[Function${e.name?` ${e.name}`:" (anonymous)"}]`;if(e instanceof Error)try{return String(e)}catch{return"<Unserializable error>"}try{return JSON.stringify(e)}catch{try{return String(e)}catch{return"<Unserializable value>"}}}var Me=class e extends Error{constructor(t,{superclass:n=Error}={}){if(e.isNonError(t))return t;if(t instanceof Error)throw new TypeError("Do not pass Error instances to NonError. Throw the error directly instead.");super(`Non-error value: ${e_(t)}`),n!==Error&&Object.setPrototypeOf(this,n.prototype),Wt(this,"name","NonError"),Wt(this,ru,!0),Wt(this,"isNonError",!0),Wt(this,"value",t)}static isNonError(t){return t?.[ru]===!0}static#a(t,n){try{let o=t(...n);return o&&typeof o.then=="function"?(async()=>{try{return await o}catch(a){throw a instanceof Error?a:new e(a)}})():o}catch(o){throw o instanceof Error?o:new e(o)}}static try(t){return e.#a(t,[])}static wrap(t){return(...n)=>e.#a(t,n)}static[Symbol.hasInstance](t){return e.isNonError(t)}};var t_=[Error,EvalError,RangeError,ReferenceError,SyntaxError,TypeError,URIError,AggregateError,globalThis.DOMException,globalThis.AssertionError,globalThis.SystemError].filter(Boolean).map(e=>[e.name,e]),iu=new Map(t_),su=new Map,lu=e=>e instanceof Error||(Error.isError?.(e)??Object.prototype.toString.call(e)==="[object Error]");var du=[{property:"name",enumerable:!1},{property:"message",enumerable:!1},{property:"stack",enumerable:!1},{property:"code",enumerable:!0},{property:"cause",enumerable:!1},{property:"errors",enumerable:!1}],ko=new WeakSet,n_=e=>{ko.add(e);try{return e.toJSON()}finally{ko.delete(e)}},uu=(e,t,n)=>{try{e[t]=n}catch{}},o_=new Set(du.map(({property:e})=>e)),a_=e=>{if(e==="NonError")return new Me;let t=su.get(e);if(t)return t();let n=iu.get(e)??Error;return n===AggregateError?new n([]):new n},vo=Symbol("skip"),cu=(e,t,n)=>e&&e instanceof Uint8Array&&e.constructor?.name==="Buffer"?t.serialize?"[object Buffer]":e:e!==null&&typeof e=="object"&&typeof e.pipe=="function"&&typeof e.on=="function"?t.serialize?"[object Stream]":e:typeof e=="function"?t.serialize?vo:e:t.serialize&&typeof e=="bigint"?`${e}n`:!e||typeof e!="object"?e:t.seen.has(e)?"[Circular]":_u({...t,from:e,to:void 0,depth:n}),r_=(e,t)=>Array.isArray(e)?[]:!t&&l_(e)?a_(e.name):{},i_=(e,t)=>Object.getOwnPropertyDescriptor(e,t)?.configurable!==!1,Eu=Symbol("unreadable"),Bt=(e,t)=>{try{return e[t]}catch{return Eu}},s_=(e,t,n)=>n==null&&!Object.hasOwn(e,t),_u=e=>{let{from:t,seen:n,forceEnumerable:o,maxDepth:a,depth:r,useToJSON:i,serialize:s}=e,l=e.to??r_(t,s);if(n.add(t),r>=a)return n.delete(t),l;if(i&&typeof t.toJSON=="function"&&!ko.has(t)){let u=n_(t);if(u!==t)return n.delete(t),u}let c=s||lu(l);if(c)for(let{property:u,enumerable:d}of du){let _=Bt(t,u);if(_===Eu||s_(t,u,_))continue;let m=cu(_,e,r+1);if(m!==vo){if(!i_(l,u)){uu(l,u,m);continue}Object.defineProperty(l,u,{value:m,enumerable:o||d,configurable:!0,writable:!0})}}for(let u of Object.keys(t)){if(u==="__proto__"||c&&o_.has(u))continue;let d=cu(t[u],e,r+1);d!==vo&&uu(l,u,d)}return n.delete(t),l};function qo(e,t={}){let{maxDepth:n=Number.POSITIVE_INFINITY,useToJSON:o=!0}=t;return(typeof e!="object"||e===null)&&(e=new Me(typeof e=="function"?"<Function>":e)),_u({from:e,seen:new Set,forceEnumerable:!0,maxDepth:n,depth:0,useToJSON:o,serialize:!0})}function l_(e){return!!e&&typeof e=="object"&&typeof Bt(e,"name")=="string"&&typeof Bt(e,"message")=="string"&&typeof Bt(e,"stack")=="string"}var fu=g(pu(),1),bu=new WeakMap;function Pt(e){return bu.get(e)??e}function Nu(e){let t=0,n=0,o=[],a=c=>async(...u)=>{t++,n++;try{return await c(...u)}finally{if(t--,t===0){let d=o;o=[];for(let _ of d)_()}}},r=(c,u)=>new Proxy(c,{get(d,_){if(Object.hasOwn(u,_))return u[_];let m=Reflect.get(d,_);return typeof m=="function"?m.bind(d):m},set(d,_,m){return Object.hasOwn(u,_)?(u[_]=m,!0):Reflect.set(d,_,m)}}),i=c=>{let u={executeSql:a((...m)=>c.executeSql(...m))};typeof c.beginTransaction=="function"&&(u.beginTransaction=a(async()=>s(await c.beginTransaction())));let d=c.withTransaction;typeof d=="function"&&(u.withTransaction=a(m=>d.call(c,m)));let _=r(c,u);return bu.set(_,c),_},s=c=>r(c,{db:i(c.db),commit:a(()=>c.commit()),rollback:a(()=>c.rollback())});async function l(){let c=!1;for(;;){if(t>0){c=!0,await new Promise(d=>o.push(d));continue}let u=n;if(await(0,fu.setImmediate)(),t===0&&n===u)return c;c=!0}}return{db:i(e),idle:l}}var Au=g($u(),1);var it=g(yu(),1);var u_=1e4,c_=5e3,d_=1e4,Mo=5e3,Fo=class extends Au.default{pool;config;clock;sessionStatements=[];_pgbdb;opened;constructor(t){super(),this.clock=t.clock??at,t.application_name=t.application_name||"pgboss",t.connectionTimeoutMillis??=1e4,this.config=t,this._pgbdb=!0,this.opened=!1}events={error:"error"};async open(){this.pool=new pn.Pool({...this.config,onConnect:async t=>{for(let n of this.sessionStatements)await t.query(n)}}),this.pool.on("error",t=>this.emit("error",t)),this.opened=!0}async close(){this.pool.ending||(this.opened=!1,await this.pool.end())}poolCounts(){return this.opened?{max:this.pool.options.max??10,total:this.pool.totalCount,idle:this.pool.idleCount,waiting:this.pool.waitingCount}:null}async setSessionStatements(t){if(!this.opened||t.length===0){this.sessionStatements=t;return}(0,it.default)(this.pool.idleCount===this.pool.totalCount&&this.pool.waitingCount===0,"configuration assert: setSessionStatements cannot reach connections that are already checked out - call it before open(), or while the pool is idle"),this.sessionStatements=t;let n=await Promise.all(Array.from({length:this.pool.totalCount},async()=>await this.pool.connect()));try{await Promise.all(n.map(async o=>{for(let a of t)await o.query(a)}))}finally{for(let o of n)o.release()}}async executeSql(t,n,{signal:o,retire:a}={}){if((0,it.default)(this.opened,"Database not opened. Call start() before using pg-boss, or again after stop()."),o||a){o?.throwIfAborted(),a?.throwIfAborted();let r=await this.pool.connect();(o?.aborted||a?.aborted)&&(r.release(),o?.throwIfAborted(),a?.throwIfAborted());let i=!1,s=()=>{i=!0,r.release(new Error("connection dropped by stop()"))};o?.addEventListener("abort",s,{once:!0});let l=!1,c=()=>{l=!0};r.on("error",c);try{return await r.query(t,n)}catch(u){throw l=!0,u}finally{o?.removeEventListener("abort",s),r.removeListener("error",c),i||r.release(l||a?.aborted)}}return await this.pool.query(t,n)}async listen(t,n,o){(0,it.default)(this.opened,"Database not opened. Call start() before using pg-boss, or again after stop().");let a=!1,r=null,i=null,s=null,l=0,c=this.config.notifyHeartbeatIntervalMs??u_,u=this.config.notifyHeartbeatTimeoutMs??c_,d=this.config.notifyKeepAliveInitialDelayMs??d_,_=!1,m=()=>{s&&(this.clock.clearTimeout(s),s=null)},b=()=>{if(a||i)return;let f=Math.min(3e4,1e3*2**Math.min(l,5));l++,i=this.clock.setTimeout(()=>{i=null,y().catch(()=>b())},f)},E=(f,S)=>{a||r!==f||(m(),r=null,f.removeAllListeners(),f.end().catch(()=>{}),this.emit("error",S),_&&b())},p=f=>{a||r!==f||(s=this.clock.setTimeout(()=>{s=null,T(f).catch(S=>E(f,S))},c))},T=async f=>{if(a||r!==f)return;let S=null,C=f.query(`SELECT EXISTS (
           SELECT 1
             FROM pg_listening_channels() AS active(channel)
            WHERE channel = $1
         ) AS listening`,[t]);C.catch(()=>{});try{if(!(await Promise.race([C,new Promise((L,w)=>{S=this.clock.setTimeout(()=>w(new Error("LISTEN/NOTIFY heartbeat timed out")),u)})])).rows[0]?.listening)throw new Error("LISTEN/NOTIFY channel registration was lost")}finally{S&&this.clock.clearTimeout(S)}p(f)},y=async()=>{if(a)return;let f=new pn.Client({...this.config,keepAlive:!0,keepAliveInitialDelayMillis:d});f.on("error",S=>{E(f,S)}),f.on("end",()=>E(f,new Error("LISTEN/NOTIFY connection ended"))),f.on("notification",S=>{S.payload!==void 0&&n(S.payload)}),r=f;try{await f.connect(),await f.query(`LISTEN "${t}"`)}catch(S){throw f.removeAllListeners(),await f.end().catch(()=>{}),r===f&&(r=null),S}l=0,_=!0,p(f),o()};return await y(),{close:async()=>{a=!0,i&&(this.clock.clearTimeout(i),i=null),m(),r&&(r.removeAllListeners(),await r.end().catch(()=>{}),r=null)}}}async beginTransaction(){(0,it.default)(this.opened,"Database not opened. Call start() before using pg-boss, or again after stop().");let t=await this.pool.connect(),n=!1,o=null,a=s=>{o??=s,r(s)},r=s=>{n||(n=!0,t.removeListener("error",a),t.release(s))},i=()=>o??new Error("Transaction is already settled");t.on("error",a);try{await t.query("BEGIN")}catch(s){throw r(s),s}return{db:{executeSql:(s,l)=>n?Promise.reject(i()):t.query(s,l)},commit:async()=>{if(n)throw i();try{await t.query("COMMIT")}catch(s){throw r(s),s}r()},rollback:async()=>{if(n)return;let s=t.query("ROLLBACK"),l=F(Mo,"ROLLBACK did not complete in time");try{await Promise.race([s,l]),r()}catch(c){r(c)}finally{l.abort()}}}}async withTransaction(t){let n=await this.beginTransaction();try{let o=await t(n.db);return await n.commit(),o}catch(o){throw await n.rollback(),o}}},st=Fo;var Lu=g(hu(),1);function E_(e){return e.reduce((t,n)=>t+n,0)}function Yt(e,t){if((0,Lu.default)(typeof t=="number"&&t>=1&&t<=100,"percentile: p must be a percent from 1 to 100, such as 95"),!e)return null;let n=E_(e);if(n===0)return null;let o=t/100*n,a=0,r=0;for(;a<e.length-1&&!(e[a]>0&&r+e[a]>=o);)r+=e[a++];if(a===0)return It;let i=It*Math.SQRT2**(a-1);return a===e.length-1?i:i*Math.SQRT2**((o-r)/e[a])}var oe=g(Ho(),1),re=g(Ou(),1),nc=g(Du(),1),oc=g(ju(),1);var ae=class{#a;#t;#n;#i;#r=0;#e=!0;#u=!1;constructor(t,n,o){this.#a=t,this.#t=n*1e3,this.#n=o}start(){this.#e&&(this.#e=!1,this.#l())}stop(){this.#e=!0,this.#d()}anchor(t=this.#t){this.#e||(this.#u=!0,this.#l(t))}#l(t=this.#t){this.#d(),!this.#e&&(this.#r=this.#a.now()+t,this.#s(t))}#s(t){this.#i=this.#a.setTimeout(()=>{let n=this.#r-this.#a.now();n>0?this.#s(n):this.#m()},t)}#d(){this.#i!==void 0&&(this.#a.clearTimeout(this.#i),this.#i=void 0)}async#m(){this.#i=void 0,this.#u=!1;try{await this.#n()}finally{this.#u||this.#l()}}};var K=g(xu(),1),Hu=g(vu(),1);var qu=g(Ho(),1);function Gt(e){let t=`Unknown or unsupported time zone: ${typeof e=="string"?`"${e}"`:String(e)}`;if(typeof e!="string")throw new Error(t);try{qu.CronExpressionParser.parse("* * * * *",{tz:e,strict:!1,currentDate:new Date})}catch{throw new Error(t)}}var Fu="19700101T000000",Mu=new Set(["DTSTART","RRULE","RDATE","EXDATE"]),Xu={FREQ:"freq",UNTIL:"until",COUNT:"count",INTERVAL:"interval",BYSECOND:"bySecond",BYMINUTE:"byMinute",BYHOUR:"byHour",BYDAY:"byDay",BYMONTHDAY:"byMonthDay",BYYEARDAY:"byYearDay",BYWEEKNO:"byWeekNo",BYMONTH:"byMonth",BYSETPOS:"bySetPos",WKST:"wkst",RSCALE:"rscale",SKIP:"skip"},__=/^([a-z][a-z0-9-]*)[;:]/i,m_=/^[ \t]*[a-z][a-z0-9-]*[;:]|(?:^|[\s;])FREQ=/im;function lt(e){return m_.test(e)}function Wu(e){let t=[],n=[],o=null,a=null;for(let r of e.replace(/\r?\n[ \t]/g,"").split(/\r?\n/)){let i=r.trim();if(i.length===0)continue;let s=__.exec(i)?.[1].toUpperCase(),l=s||"RRULE",c=s?i.slice(i.indexOf(":")+1):i;(0,K.default)(l!=="BEGIN"&&l!=="END","rrule expression should be the DTSTART, RRULE, RDATE and EXDATE lines of a calendar entry, without the BEGIN and END lines around them"),(0,K.default)(Mu.has(l),`Unsupported property "${l}" in rrule expression. Supported properties: ${[...Mu].join(", ")}`),l==="DTSTART"&&((0,K.default)(o===null,"rrule expression has more than one DTSTART"),o=c),l==="RRULE"&&((0,K.default)(a===null,"rrule expression has more than one RRULE"),a=c,p_(c)),(l==="RDATE"||l==="EXDATE")&&n.push([l,c]),t.push(s?i:`RRULE:${i}`)}return(0,K.default)(a!==null,"rrule expression has no RRULE to recur on"),o===null&&((0,K.default)(!/(^|;)COUNT=/i.test(a),"rrule expression uses COUNT, which counts occurrences from DTSTART, so it needs a DTSTART of its own"),t.unshift(`DTSTART:${Fu}`)),f_(n,o??Fu),{ics:t.join(`
`),rule:a}}function p_(e){let t=new Set;for(let n of e.split(";")){if(n.length===0)continue;let[o,a=""]=n.toUpperCase().split("=");(0,K.default)(a.length>0,`rrule part "${n}" has no value`),(0,K.default)(o in Xu||o.startsWith("X-"),`Unsupported part "${n}" in rrule expression`),(0,K.default)(!t.has(o),`rrule expression has more than one ${o} part`),t.add(o)}}function f_(e,t){let n=!t.includes("T");for(let[o,a]of e)for(let r of a.split(",")){let i=n?`a date such as ${r.slice(0,8)}`:`a date time such as ${r}T090000`;(0,K.default)(r.includes("T")!==n,`rrule ${o} "${r}" must have the same value type as DTSTART: ${i}`)}}function b_(e,t){let n={...t.options()};for(let o of e.split(";")){let[a,r=""]=o.split("="),i=Xu[a.toUpperCase()];if(i===void 0)continue;let s=n[i],l=`Unsupported value in rrule part "${o}"`;(0,K.default)(s!==void 0,l),Array.isArray(s)&&(0,K.default)(s.length===new Set(r.toUpperCase().split(",")).size,l)}}function Bu(e,t){return new Hu.RRuleTemporal({rruleString:e,tzid:t,strict:!0})}function Qt(e,t){return Bu(Wu(e).ics,t)}function N_(e,t,n){let o=Qt(e,n).next(t);return o===null?null:Jt(o)}function Pu(e,t,n){let o=Qt(e,t),a=n;return()=>{let r=o.next(a);return r===null?null:(a=Jt(r),a)}}function Xo(e,t,n,o){return Qt(e,o).between(t,new Date(n.getTime()+1)).map(Jt)}function Jt(e){return new Date(e.epochMilliseconds)}var T_=3600,$_=4;function Yu(e,t,n,o){let a=Qt(e,o),r=T_*1e3,i=t.getTime(),s=n.getTime(),l=r,c=Number.POSITIVE_INFINITY;for(;s>i;){let u=Math.max(i,s-l),d;try{d=a.between(new Date(u),new Date(s+1))}catch(_){if(s-u<=r)throw _;c=Math.max(r,Math.floor((s-u)/2)),l=c;continue}if(d.length>0)return Jt(d[d.length-1]);s=u,l=Math.min(l*$_,c)}return null}function Wo(e,t){let{ics:n,rule:o}=Wu(e);b_(o,Bu(n,"UTC")),Gt(t)}function Gu(e,t,n){(0,K.default)(N_(e,n,t)!==null,"rrule expression has no occurrence left, so the schedule would never send a job")}async function z(e,t,n,o){e.emitter.emit(e.warningEvent,{message:n,data:o}),e.persistWarnings&&await Bo(e,t,n,o)}async function Bo(e,t,n,o){try{let a=bi(e.schema);await e.db.executeSql(a,[t,n,JSON.stringify(o)])}catch(a){try{e.emitter.emit(e.errorEvent,a)}catch{}}}var He={SEND_IT:"__pgboss__send-it"},S_={error:"error",schedule:"schedule",warning:"warning"},y_={CLOCK_SKEW:{message:"Warning: Clock skew between this instance and the database server. This will not break scheduling, but is emitted any time the skew exceeds 60 seconds."}},Po={CLOCK_SKEW:"clock_skew",INVALID_SCHEDULE:"invalid_schedule"},A_=5,Go=1e3,Qu=1e3,Ju=500,zu=50,C_=20,Ku=1440*60*1e3,zt=60*1e3,Kt=60,Qo=Object.values(Le),Vu=Object.values(Ce);function h_(e,t){return`${e.replaceAll("_","\\_")}__${t}`}function Zu(e,t=Kt){let n=t*1e3;return new Date(Math.floor(e.getTime()/n)*n).toISOString().replace("T"," ").slice(0,19)}function L_(e,t){if(t?.precision!==Ce.second)return!1;try{let n=oe.CronExpressionParser.parse(e,{strict:!1}).fields.second.values;return!(n.length===1&&n[0]===0)}catch{return!1}}function R_(e,t,n,o){let a=[];for(let r=Math.floor(n/1e3)+1;r*1e3<=o;r++){let i=new Date(r*1e3);e.includesDate(i)&&!Ko(e,i,t)&&a.push(i)}return a}function ec(e,t){for(;;){let n=e.prev().toDate();if(!Ko(e,n,t))return n}}function g_(e,t,n,o){let a=oe.CronExpressionParser.parse(e,{tz:t,strict:!1,currentDate:new Date(n)}),r=null;for(;;){let i=a.next().toDate();if(i.getTime()>o)return r;a.includesDate(i)&&!Ko(a,i,t)&&(r=i)}}function Ko(e,t,n){let{hour:o,minute:a}=e.fields;return!(o.values.length===24||o.values.length>1&&a.values.length>1)&&O_(t,n)}function O_(e,t){let n=r=>new oe.CronDate(r,t).getUTCOffset(),o=e.getTime(),a=n(o-10800*1e3)-n(o);return a>0&&n(o-a*60*1e3)-n(o)===a}function tc(e){return typeof e=="string"?["true","t","1"].includes(e.toLowerCase()):e===!0||e===1}function I_(e){return e?.code==="40001"}function ut(e){if(e instanceof Date)return Number.isNaN(e.getTime())?null:e.getTime();if(typeof e=="string"||typeof e=="number"){let t=new Date(e).getTime();return Number.isNaN(t)?null:t}if(typeof e=="object"&&e!==null)try{let t=e.epochMilliseconds;if(typeof t=="number"&&Number.isFinite(t))return t;let n=e.valueOf();if(typeof n=="number"&&Number.isFinite(n))return n}catch{}return null}function Yo(e){let t=e?.missed;return t!==void 0&&Qo.includes(t)?t:Le.skip}function D_(e){(0,re.default)(e==null||Qo.includes(e),`missed must be one of: ${Qo.join(", ")}`)}function w_(e){(0,re.default)(e==null||Vu.includes(e),`precision must be one of: ${Vu.join(", ")}`)}function ac(e,t,n){return oe.CronExpressionParser.parse(e,{tz:"UTC",strict:!1}),Gt(t),oe.CronExpressionParser.parse(e,{tz:t,strict:!1,currentDate:n})}function Jo(e){(0,re.default)(typeof e=="string"&&e.trim()!=="","cron expression must be a non-empty string")}function j_(e,t,n){Jo(e),lt(e)?Wo(e,t):ac(e,t,n)}var zo=class extends oc.default{db;config;manager;stopped=!0;cronMonitorTimer;skewMonitorTimer;_timekeeping;_checkingSkew=!1;warnedSchedules=new Set;secondCronCache=[];leaseUntil=0;secondTickTimer;secondTickOrigin=0;_secondTicking=!1;cursorHint=new Map;sendWarned=new Set;clockSkew=0;events=S_;constructor(t,n,o){super(),this.db=t,this.config=o,this.manager=n}get checkingSkew(){return this._checkingSkew}get timekeeping(){return!!this._timekeeping}get databaseTime(){return this.config.clock.now()+this.clockSkew}get warningContext(){return{emitter:this,db:this.db,schema:this.config.schema,persistWarnings:this.config.persistWarnings,warningEvent:this.events.warning,errorEvent:this.events.error}}async start(){this.stopped&&(this.stopped=!1,this.warnedSchedules.clear(),this.sendWarned.clear(),this.cursorHint.clear(),await this.cacheClockSkew(),await this.manager.createQueue(He.SEND_IT),setImmediate(()=>this.onCron()),this.cronMonitorTimer=new ae(this.config.clock,this.config.cronMonitorIntervalSeconds,()=>this.onCron()),this.cronMonitorTimer.start(),this.scheduleSkewMonitor(),this.secondTickOrigin=this.config.clock.now())}async stop(){if(!this.stopped)for(this.stopped=!0,this.skewMonitorTimer&&(this.config.clock.clearTimeout(this.skewMonitorTimer),this.skewMonitorTimer=null),this.cronMonitorTimer&&(this.cronMonitorTimer.stop(),this.cronMonitorTimer=null),this.secondTickTimer&&(this.config.clock.clearTimeout(this.secondTickTimer),this.secondTickTimer=null);this._timekeeping||this._checkingSkew||this._secondTicking;)await F(10)}scheduleSecondTick(){if(this.stopped||this.secondTickTimer)return;let t=1e3-(this.config.clock.now()-this.secondTickOrigin)%1e3;this.secondTickTimer=this.config.clock.setTimeout(async()=>{this.secondTickTimer=null;try{await this.onSecond()}finally{this.config.clock.now()<this.leaseUntil&&this.secondCronCache.length>0&&this.scheduleSecondTick()}},t)}async onSecond(){if(!(this.stopped||this._secondTicking)){this._secondTicking=!0;try{if(this.config.clock.now()>=this.leaseUntil||this.secondCronCache.length===0)return;let t=this.databaseTime,n=[];for(let o of this.secondCronCache){let a;try{a=this.secondSend(o,t,null)}catch{continue}a!==null&&n.push(a)}n.length>0&&!this.stopped&&await this.sendCursors(n)}catch(t){this.emit(this.events.error,t)}finally{this._secondTicking=!1}}}scheduleSkewMonitor(){this.skewMonitorTimer=this.config.clock.setTimeout(async()=>{try{await this.cacheClockSkew()}finally{this.stopped||this.scheduleSkewMonitor()}},this.config.clockMonitorIntervalSeconds*1e3)}async cacheClockSkew(){if(this._checkingSkew)return;let t=0;this._checkingSkew=!0;try{if(this.config.__test__force_clock_monitoring_error)throw new Error(this.config.__test__force_clock_monitoring_error);this.config.__test__delay_clock_skew_ms&&await F(this.config.__test__delay_clock_skew_ms);let{rows:n}=await this.db.executeSql(Lt(this.config.schema)),o=this.config.clock.now();t=parseFloat(n[0].time)-o;let r=Math.abs(t)/1e3;(r>=60||this.config.__test__force_clock_skew_warning)&&await z(this.warningContext,Po.CLOCK_SKEW,y_.CLOCK_SKEW.message,{seconds:r,direction:t>0?"slower":"faster"}),this.clockSkew=t}catch(n){this.emit(this.events.error,n)}finally{this._checkingSkew=!1}}async onCron(){if(!(this.stopped||this._timekeeping)){this._timekeeping=!0;try{if(this.config.__test__force_cron_monitoring_error)throw new Error(this.config.__test__force_cron_monitoring_error);this.config.__test__delay_cron_ms&&await F(this.config.__test__delay_cron_ms);let t=Qr(this.config.schema,this.config.cronMonitorIntervalSeconds);if(!this.stopped){let{rows:n}=await this.db.executeSql(t),o=tc(n[0]?.claimed);if(o?this.cronMonitorTimer?.anchor():this.cronMonitorTimer?.anchor(this.claimRetryDelay(n[0]?.elapsed)),!this.stopped&&o){let a=await this.getSchedules(),r=ut(n[0].claimedOn)??this.databaseTime;this.leaseUntil=r-this.clockSkew+this.config.cronMonitorIntervalSeconds*1e3;try{await this.cron(n[0].priorCronOn,a)}finally{this.secondCronCache.length>0&&this.scheduleSecondTick()}}}}catch(t){this.emit(this.events.error,t)}finally{this._timekeeping=!1}}}claimRetryDelay(t){let n=this.config.cronMonitorIntervalSeconds*1e3,o=Number(t);return(Number.isFinite(o)&&o>0?Math.max(0,n-o*1e3):n)+Math.min(1e3,n/4)}async cron(t=null,n){let o=n??await this.getSchedules(),a=new Set,r=[],i=this.databaseTime,s=i-Kt*1e3,l=ut(t),c=l!==null&&l<s?l:null,u=await this.cacheSchedules(o),d=[];for(let _ of o){let{name:m,key:b,kind:E,cron:p,timezone:T}=_,y=JSON.stringify([m,b,p,T]),f=async L=>{a.add(y),this.warnedSchedules.has(y)||await z(this.warningContext,Po.INVALID_SCHEDULE,L,{queue:m,key:b,cron:p,timezone:T})},S=u.get(JSON.stringify([m,b]));if(S===void 0)continue;if(S.second){try{let L=this.secondSend(S,i,c);L!==null&&d.push(L)}catch(L){await f(`Warning: schedule for queue "${m}" (key "${b}") could not be evaluated and was skipped: ${L.message}`)}continue}let C;try{C=this.dueOccurrences(p,E,T,i)}catch(L){await f(`Warning: schedule for queue "${m}" (key "${b}") could not be evaluated and was skipped: ${L.message}`);continue}let h=null;try{h=this.missedOccurrence(_,C.kind,l,s)}catch(L){await f(`Warning: schedule for queue "${m}" (key "${b}") could not be caught up on the gap since the last cron pass: ${L.message}`)}C.kind!==E&&r.push({name:m,key:b,kind:C.kind,cron:p});try{let L=this.minuteSend(S,C.kind,C.occurrences,h,c);L!==null&&d.push(L)}catch(L){await f(`Warning: schedule for queue "${m}" (key "${b}") could not be evaluated and was skipped: ${L.message}`)}}if(this.warnedSchedules=a,d.length>0&&!this.stopped&&await this.sendCursors(d),!this.stopped)try{await this.drainSendIt()}catch(_){this.reportSendItError(_)}r.length>0&&!this.stopped&&await this.db.executeSql(li(this.config.schema),[JSON.stringify(r)])}async drainSendIt(){for(let t=0;t<C_&&!this.stopped;t++){let n=await this.manager.fetch(He.SEND_IT,{batchSize:zu});if(n.length===0||(await this.onSendIt(n),await this.manager.complete(He.SEND_IT,n),n.length<zu))return}}async cacheSchedules(t,n=!0){let o=new Map;for(let a of t){let{name:r,key:i,data:s,options:l,kind:c,cron:u,timezone:d}=a,_=JSON.stringify([r,i]);try{let{db:m,missed:b,precision:E,...p}=l??{},T=c===Q.cron&&L_(u,l),y=T?oe.CronExpressionParser.parse(u,{tz:d||"UTC",strict:!1}):null,f=this.manager.scheduledJobFields(r,s,p),{notify:S,policy:C}=await this.manager.getQueueCache(r);(0,re.default)(C!==R.key_strict_fifo||f.singletonKey,`${R.key_strict_fifo} queues require a singletonKey`),o.set(_,{schedule:a,id:_,second:T,interval:y,job:f,notify:!!S&&!this.config.noListenNotify,nextSlot:!!p.singletonNextSlot})}catch(m){await this.warnSend(a,`Warning: schedule for queue "${r}" (key "${i}") could not be evaluated and was skipped: ${m.message}`)}}return n&&(this.secondCronCache=[...o.values()].filter(a=>a.second)),o}secondSend(t,n,o){let{schedule:a,interval:r}=t,i=a.timezone||"UTC",s=n-Kt*1e3;if(o!==null){if(Yo(a.options)===Le.skip)return{entry:t,jobs:[],through:n};let u=Math.max(o,ut(a.createdOn)??o),d=this.latestOccurrenceBefore(a.cron,Q.cron,i,new Date(u),new Date(n));return d===null?null:{entry:t,jobs:[{occurrence:d,slot:null}],through:d.getTime()}}let l=Math.max(this.cursorHint.get(t.id)??s,s),c=R_(r,i,l,n);return c.length===0?null:{entry:t,jobs:c.map(u=>({occurrence:u,slot:null})),through:c[c.length-1].getTime()}}minuteSend(t,n,o,a,r){let{schedule:i}=t,s=i.timezone||"UTC",l=a!==null?[a,...o]:[...o];l.sort((m,b)=>m.getTime()-b.getTime());let c=r!==null&&Yo(i.options)===Le.once?l.slice(-1):l;if(c.length===0)return null;let u=c[c.length-1].getTime();if(u<=(this.cursorHint.get(t.id)??Number.NEGATIVE_INFINITY))return null;let d=new Map;for(let m of c){let b=Math.floor(m.getTime()/zt)*zt;d.has(b)||d.set(b,this.firstOccurrenceOfMinute(i.cron,n,s,b)??m)}let _=[...d.entries()].map(([m,b])=>({occurrence:b,slot:Zu(new Date(m))}));return{entry:t,jobs:_,through:u}}firstOccurrenceOfMinute(t,n,o,a){if(n===Q.rrule)return Xo(t,new Date(a-1),new Date(a+zt-1),o)[0]??null;let i=oe.CronExpressionParser.parse(t,{tz:o,strict:!1,currentDate:new Date(a-1)}).next().toDate();return i.getTime()<a+zt?i:null}async sendCursors(t){for(let n=0;n<t.length;n+=Ju){let o=t.slice(n,n+Ju);try{await this.sendCursorChunk(o)}catch{for(let a of o)try{await this.sendCursorChunk([a])}catch(r){if(I_(r))continue;let{name:i,key:s}=a.entry.schedule;await this.warnSend(a.entry.schedule,`Warning: schedule for queue "${i}" (key "${s}") could not be sent: ${r.message}`)}}}}async sendCursorChunk(t){let n=[...t].sort((E,p)=>E.entry.id<p.entry.id?-1:E.entry.id>p.entry.id?1:0),o=new Map,a=new Map,r=new Set,i=n.reduce((E,p)=>E+p.jobs.length,0),s=n.some(({entry:E,jobs:p})=>E.nextSlot&&p.length>0);for(let{entry:E}of n)E.notify&&r.add(E.schedule.name);let l=await this.manager.sendScheduled(i,E=>{let p=[],T=n.map(({entry:y,jobs:f,through:S})=>{let{name:C,key:h,cron:L,timezone:w,data:A,options:x}=y.schedule;for(let{occurrence:U,slot:q}of f){let W=(0,nc.randomUUID)(),B=U.toISOString();if(o.set(W,{entry:y,occurrence:U.getTime()}),a.set(W,y.job.data??{}),q===null){p.push({...y.job,id:W,name:C,scheduleKey:h,occurrence:B,nextSlot:y.nextSlot,__traceContext:E});continue}let J=h_(C,h);p.push({...y.job,id:W,name:C,scheduleKey:h,occurrence:B,slot:q,bridgeKey:J,nextSlot:y.nextSlot,__traceContext:E}),p.push({name:He.SEND_IT,scheduleName:C,scheduleKey:h,occurrence:B,singletonKey:J,bridgeSlot:q,state:$.completed,data:{name:C,key:h,slot:q}})}return{name:C,key:h,cron:L,timezone:w||"UTC",data:A??null,options:x??null,through:new Date(S).toISOString()}});return{text:Vi(this.config.schema,[...r],{nextSlot:s}),values:[JSON.stringify(T),JSON.stringify(p)],data:a}}),c=new Map(n.map(E=>[E.entry.id,E])),u=new Set,d=new Map,_=new Set,m=[];for(let E of l){if(E.id){if(E.inserted===!1){m.push(E.id);continue}_.add(E.id);let f=o.get(E.id);if(f!==void 0){let{name:S,key:C}=f.entry.schedule,h=d.get(f.entry.id);(h===void 0||h.occurrence<f.occurrence)&&d.set(f.entry.id,{name:S,key:C,jobId:E.id,occurrence:f.occurrence})}continue}let p=JSON.stringify([E.name,E.key]),T=c.get(p);if(T===void 0)continue;u.add(p),this.sendWarned.delete(p);let y=ut(E.prev);(tc(E.claimed)||y!==null&&y>=T.through)&&this.cursorHint.set(p,Math.max(this.cursorHint.get(p)??T.through,T.through))}for(let E of m){if(_.has(E)||this.stopped)continue;let p=o.get(E);if(p===void 0)continue;let{name:T,key:y,data:f,options:S}=p.entry.schedule,{db:C,missed:h,precision:L,...w}=S??{};try{let A=await this.manager.send(T,f??null,w);if(A!==null){let x=d.get(p.entry.id);(x===void 0||x.occurrence<=p.occurrence)&&d.set(p.entry.id,{name:T,key:y,jobId:A,occurrence:p.occurrence})}}catch(A){this.emit(this.events.error,A)}}let b=n.filter(({entry:E})=>!u.has(E.id)).map(({entry:E})=>E);if(b.length>0&&!this.stopped){let E=[];for(let{schedule:y}of b)E.push(...await this.getSchedules(y.name,y.key));let p=await this.cacheSchedules(E,!1),T=new Set(b.map(y=>y.id));this.secondCronCache=[...this.secondCronCache.filter(y=>!T.has(y.id)),...[...p.values()].filter(y=>y.second)]}if(d.size>0&&!this.stopped){let E=[...d.values()].map(({name:p,key:T,jobId:y})=>({name:p,key:T,jobId:y}));try{await this.db.executeSql(eo(this.config.schema),[JSON.stringify(E)])}catch(p){let T=E.map(({name:y,key:f})=>`"${y}" (key "${f}")`).join(", ");this.emit(this.events.error,new Error(`Warning: schedules fired but their last job id could not be recorded for ${T}: ${p.message}`,{cause:p}))}}}async warnSend(t,n){let{name:o,key:a,cron:r,timezone:i}=t,s=JSON.stringify([o,a]);this.sendWarned.has(s)||(this.sendWarned.add(s),await z(this.warningContext,Po.INVALID_SCHEDULE,n,{queue:o,key:a,cron:r,timezone:i}))}shouldSendIt(t,n,o=Q.cron){return this.dueOccurrences(t,o,n).occurrences.length>0}dueOccurrences(t,n,o,a=this.databaseTime){Jo(t);try{return{kind:n,occurrences:this.readOccurrences(t,n,o,a)}}catch(r){let i=lt(t)?Q.rrule:Q.cron;if(i===n)throw r;return{kind:i,occurrences:this.readOccurrences(t,i,o,a)}}}missedOccurrence(t,n,o,a){let{cron:r,timezone:i,options:s,createdOn:l}=t;if(Yo(s)===Le.skip||o===null)return null;let c=Math.max(o,ut(l)??o);return c>=a?null:this.latestOccurrenceBefore(r,n,i,new Date(c),new Date(a))}latestOccurrenceBefore(t,n,o,a,r){if(n===Q.rrule)return Yu(t,a,r,o);for(let i=r.getTime();i>a.getTime();i-=Ku){let s=oe.CronExpressionParser.parse(t,{tz:o,strict:!1,currentDate:new Date(i+1)});try{let l=ec(s,o);return l.getTime()>a.getTime()?l:null}catch{let l=g_(t,o,Math.max(a.getTime(),i-Ku),i);if(l!==null)return l}}return null}readOccurrences(t,n,o,a){let r=new Date(a-Kt*1e3);if(n===Q.rrule)return Xo(t,r,new Date(a),o);let i=oe.CronExpressionParser.parse(t,{tz:o,strict:!1,currentDate:new Date(a+1)}),s=ec(i,o);return s.getTime()>r.getTime()?[s]:[]}reportSendItError(t){try{this.emit(this.events.error,t)}catch{}}async onSendIt(t){let n=await Promise.allSettled(t.map(async({data:a})=>{let{key:r,slot:i,...s}=a,{db:l,missed:c,precision:u,...d}=s.options??{};return await this.manager.send({...s,options:d})})),o=new Map;for(let[a,r]of n.entries()){if(r.status==="rejected"){this.reportSendItError(r.reason);continue}let{name:i,key:s,slot:l}=t[a].data;if(r.value===null||s===void 0)continue;let c=JSON.stringify([i,s]),u=l??Zu(new Date(this.databaseTime)),d=o.get(c);(d===void 0||d.slot<=u)&&o.set(c,{record:{name:i,key:s,jobId:r.value},slot:u})}o.size>0&&await this.setLastJobIds([...o.values()].map(({record:a})=>a))}async setLastJobIds(t){try{let n=eo(this.config.schema);await this.db.executeSql(n,[JSON.stringify(t)])}catch(n){let a=`Warning: schedules fired but their last job id could not be recorded for ${t.map(({name:r,key:i})=>`"${r}" (key "${i}")`).join(", ")}: ${n.message}`;this.reportSendItError(new Error(a,{cause:n}))}}async getSchedules(t,n,o,a){let r=o!==void 0,i=[...a?[a.name,a.key]:[],...r?[o]:[]],s=ri(this.config.schema,r,!!a),l=i;t&&n!==void 0?(s=si(this.config.schema),l=[t,n]):t&&(s=ii(this.config.schema,r,!!a),l=[t,...i]);let{rows:c}=await this.db.executeSql(s,l);return c}async getSchedule(t,n=""){(0,re.default)(t,"Name is required"),(0,re.default)(typeof t=="string","Name must be a string");let[o]=await this.getSchedules(t,n);return o??null}occurrenceWalker(t,n,o){if(Jo(t),lt(t))return Wo(t,n),Pu(t,n,o);let a=ac(t,n,o);return()=>a.next().toDate()}previewSchedule(t,n={}){let{count:o=A_}=n,a=n.tz||"UTC",r=n.from??new Date(this.databaseTime);(0,re.default)(r instanceof Date&&!Number.isNaN(r.getTime()),"from must be a valid Date");let i=this.occurrenceWalker(t,a,r);(0,re.default)(Number.isInteger(o)&&o>=1&&o<=Go,`count must be an integer between 1 and ${Go}`);let s=Date.now()+Qu,l=[];for(;l.length<o;){let c=i();if(c===null)break;if(l.push(c),l.length<o&&Date.now()>s)throw new Error(`Gave up after ${Qu}ms with ${l.length} of ${o} occurrences of "${t}". Ask for fewer and page with \`from\`.`)}return l}async schedule(t,n,o,a={}){let{db:r,...i}=a,{tz:s,key:l="",missed:c,precision:u,...d}=i,_=s||"UTC",m=lt(n)?Q.rrule:Q.cron;j_(n,_,new Date(this.config.clock.now())),m===Q.rrule&&Gu(n,_,new Date(this.databaseTime)),le([t,o,{...d}]),Xl(l),D_(c),w_(u),(0,re.default)(!(u===Ce.second&&d.singletonNextSlot),"singletonNextSlot is not supported with precision: 'second'");try{let b=ui(this.config.schema);await(r||this.db).executeSql(b,[t,l,m,n,_,o,i])}catch(b){throw b.message.includes("foreign key")&&(b.message=`Queue ${t} not found`),b}}async unschedule(t,n="",o={}){let a=ci(this.config.schema);await(o.db||this.db).executeSql(a,[t,n])}},rc=zo;var Vt={created:"created",active:"active",stopping:"stopping",stopped:"stopped"},Vo=class{id;workId;name;options;fetch;onFetch;onError;resolveInterval;clock;jobs=[];createdOn;state=Vt.created;lastFetchedOn=null;lastJobStartedOn=null;lastJobEndedOn=null;lastJobDuration=null;lastError=null;lastErrorOn=null;stopping=!1;stopped=!1;abortController=null;aborted=!1;abandonedHandler=null;graceExpired=!1;stopController=new AbortController;loopDelayPromise=null;beenNotified=!1;runPromise=null;constructor({id:t,workId:n,name:o,options:a,resolveInterval:r,fetch:i,onFetch:s,onError:l,clock:c}){this.clock=c,this.createdOn=c.now(),this.id=t,this.workId=n,this.name=o,this.options=a,this.fetch=i,this.onFetch=s,this.onError=l,this.resolveInterval=r}start(){this.runPromise=this.run()}async run(){for(this.state=Vt.active;!this.stopping;){let t=Date.now(),n=0;try{this.beenNotified=!1;let r=await this.fetch();this.lastFetchedOn=this.clock.now(),r&&(n=r.length,this.jobs=r,this.lastJobStartedOn=this.lastFetchedOn,await this.onFetch(r),this.lastJobEndedOn=this.clock.now(),this.jobs=[])}catch(r){this.lastErrorOn=this.clock.now(),this.lastError=r,r.message=`${r.message} (Queue: ${this.name}, Worker: ${this.id})`,this.onError(r)}let o=Date.now()-t;this.lastJobDuration=o;let a=this.resolveInterval(n);!this.stopping&&!this.beenNotified&&a-o>100&&(this.loopDelayPromise=fn(this.clock,a-o),await this.loopDelayPromise,this.loopDelayPromise=null)}this.stopping=!1,this.stopped=!0,this.state=Vt.stopped}notify(){this.beenNotified=!0,this.loopDelayPromise&&this.loopDelayPromise.abort()}async stop(){this.stopped||(this.stopping=!0,this.state=Vt.stopping,this.stopController.abort(),this.loopDelayPromise&&this.loopDelayPromise.abort(),await this.runPromise)}get stopSignal(){return this.stopController.signal}abort(){this.abortController&&(this.aborted=!0,this.abortController.signal.aborted||this.abortController.abort())}toWipData(){return{id:this.id,workId:this.workId,name:this.name,options:this.options,state:this.state,count:this.jobs.length,createdOn:this.createdOn,lastFetchedOn:this.lastFetchedOn,lastJobStartedOn:this.lastJobStartedOn,lastJobEndedOn:this.lastJobEndedOn,lastError:this.lastError,lastErrorOn:this.lastErrorOn,lastJobDuration:this.lastJobDuration}}},ic=Vo;var Zt=class{#a=new Map;#t=[];clear(){this.#a.clear(),this.#t=[]}waitForJobWithId(t,n){return this.waitForJob(()=>!0,n,t)}waitForJob(t,n,o){let a=r=>o&&r.id!==o?!1:t(r.data);for(let r of this.#a.values())if(r.state===n&&a(r))return Promise.resolve(this.#r(r));return this.#n(a,n)}#n(t,n){let o,a=new Promise(r=>{o=r});return this.#t.push({selector:t,awaitedState:n,resolve:o}),a}#i(t,n){return`${t}:${n}`}#r(t){return{id:t.id,name:t.name,data:structuredClone(t.data),state:t.state,output:t.output?structuredClone(t.output):void 0}}addJob(t,n,o,a,r){let i={id:t,name:n,data:structuredClone(o),state:a,output:r?structuredClone(r):void 0},s=this.#i(t,a);this.#a.set(s,i);let l=[],c=[];for(let u of this.#t)u.awaitedState===a&&u.selector(i)?l.push(u):c.push(u);this.#t=c;for(let u of l)u.resolve(this.#r(i))}};var k={messagingSystem:"messaging.system",operationName:"messaging.operation.name",operationType:"messaging.operation.type",destinationName:"messaging.destination.name",messageId:"messaging.message.id",batchMessageCount:"messaging.batch.message_count",errorType:"error.type",dbNamespace:"db.namespace",schema:"pgboss.schema",retryCount:"pgboss.job.retry_count",jobState:"pgboss.job.state"},ct={operationDuration:"messaging.client.operation.duration",sentMessages:"messaging.client.sent.messages",consumedMessages:"messaging.client.consumed.messages",processDuration:"messaging.process.duration",queueJobs:"pgboss.queue.jobs"},sc="pg-boss",lc="pg-boss",uc=[.005,.01,.025,.05,.075,.1,.25,.5,.75,1,2.5,5,7.5,10];function cc(e){return e instanceof Error?e.constructor.name:"_OTHER"}function en(e,t){return t?`${e} ${t}`:e}function ue(e,t){let{[k.messageId]:n,[k.batchMessageCount]:o,[k.retryCount]:a,...r}=e;return t===void 0?r:{...r,[k.errorType]:cc(t)}}function tn(e,t){e.setAttribute(k.errorType,cc(t)),t instanceof Error?(e.recordException(t),e.setStatus({code:mn.ERROR,message:t.message})):e.setStatus({code:mn.ERROR,message:String(t)})}function Xe(e){return(performance.now()-e)/1e3}var Zo=class{enabled;#a;#t;#n;#i;#r;#e;#u;#l=null;#s=null;#d=!1;constructor(t={},n,o){this.enabled=t.enabled!==!1,this.#a=this.enabled&&t.propagateContext===!0,this.#t=t.propagator??fa,this.#n=n,this.#i={[k.schema]:n},this.#r=(t.tracerProvider??_e.getTracerProvider()).getTracer(lc,Oe.version),this.#e=t.meterProvider,this.#u=o}setDatabase(t){this.#i={[k.dbNamespace]:`${t}|${this.#n}`,[k.schema]:this.#n}}#m(t,n,o){let a={[k.messagingSystem]:sc,[k.operationName]:t,[k.operationType]:n,...this.#i};return o&&(a[k.destinationName]=o),a}#o(){if(!this.enabled)return null;let t=this.#e??pa.getMeterProvider();if(t===this.#l&&this.#s)return this.#s;this.#s?.queueJobs.removeCallback(this.#_);let n=t.getMeter(lc,Oe.version);return this.#l=t,this.#s={operationDuration:n.createHistogram(ct.operationDuration,{description:"Duration of messaging operation initiated by a producer or consumer client.",unit:"s",advice:{explicitBucketBoundaries:uc}}),sentMessages:n.createCounter(ct.sentMessages,{description:"Number of messages producer attempted to send to the broker.",unit:"{message}"}),consumedMessages:n.createCounter(ct.consumedMessages,{description:"Number of messages that were delivered to the application.",unit:"{message}"}),processDuration:n.createHistogram(ct.processDuration,{description:"Duration of processing operation.",unit:"s",advice:{explicitBucketBoundaries:uc}}),queueJobs:n.createObservableGauge(ct.queueJobs,{description:"Jobs in a queue by state, as of the last queue cache refresh.",unit:"{job}"})},this.#d&&this.#s.queueJobs.addCallback(this.#_),this.#s}#_=t=>{let n=this.#u();if(n)for(let o of Object.values(n)){let a={[k.messagingSystem]:sc,[k.destinationName]:o.name,...this.#i};t.observe(o.deferredCount??0,{...a,[k.jobState]:"deferred"}),t.observe(o.readyCount??0,{...a,[k.jobState]:"ready"}),t.observe(o.blockedCount??0,{...a,[k.jobState]:"blocked"}),t.observe(o.activeCount??0,{...a,[k.jobState]:"active"}),t.observe(o.failedCount??0,{...a,[k.jobState]:"failed"})}};observeQueues(){!this.enabled||this.#d||(this.#d=!0,this.#o()?.queueJobs.addCallback(this.#_))}unobserveQueues(){this.#d&&(this.#d=!1,this.#s?.queueJobs.removeCallback(this.#_))}refreshInstruments(){this.#d&&this.#o()}async send(t,n,o,a,r=()=>null){if(!this.enabled)return a(null);let i=this.#m(t,"send",n);typeof o=="number"&&o>1&&(i[k.batchMessageCount]=o);let s=this.#r.startSpan(en(t,n),{kind:Ge.PRODUCER,attributes:i}),l=_e.setSpan(Ee.active(),s),c=performance.now(),u=null;if(this.#a){let d={};this.#t.inject(l,d,ma),u=Object.keys(d).length>0?d:null}try{let d=await Ee.with(l,()=>a(u)),_=r(d),m=typeof o=="number"?o:o(d);return m===1&&_?.length===1&&s.setAttribute(k.messageId,_[0]),this.#b(c,m,ue(i)),d}catch(d){throw tn(s,d),this.#b(c,typeof o=="number"?o:0,ue(i,d)),d}finally{s.end()}}#b(t,n,o){let a=this.#o();a?.operationDuration.record(Xe(t),o),n>0&&a?.sentMessages.add(n,o)}async receive(t,n,o){if(!this.enabled)return n();let a=this.#m("receive","receive",t),r=this.#r.startSpan(en("receive",t),{kind:Ge.CLIENT,attributes:a}),i=performance.now();try{let s=await Ee.with(_e.setSpan(Ee.active(),r),n);s.length===1?r.setAttribute(k.messageId,s[0].id):r.setAttribute(k.batchMessageCount,s.length),r.addLinks(this.#p(s,o));let l=this.#o();return l?.operationDuration.record(Xe(i),ue(a)),s.length>0&&l?.consumedMessages.add(s.length,ue(a)),s}catch(s){throw tn(r,s),this.#o()?.operationDuration.record(Xe(i),ue(a,s)),s}finally{r.end()}}consumed(t,n){n!==0&&this.#o()?.consumedMessages.add(n,ue(this.#m("process","process",t)))}async process(t,n,o,a){if(!this.enabled){await a();return}let r=this.#m("process","process",t),i=_n,s=[];if(n.length===1){r[k.messageId]=n[0].id,n[0].retryCount!==void 0&&(r[k.retryCount]=n[0].retryCount);let d=o(n[0]);d&&(i=this.#c(d))}else r[k.batchMessageCount]=n.length,s=this.#p(n,o);let l=this.#r.startSpan(en("process",t),{kind:Ge.CONSUMER,attributes:r,links:s},i),c=performance.now(),u;try{u=await Ee.with(_e.setSpan(i,l),a)}catch(d){throw u=d??new Error("undefined error"),d}finally{u!==void 0&&tn(l,u),this.#o()?.processDuration.record(Xe(c),ue(r,u)),l.end()}}async settle(t,n,o,a){if(!this.enabled)return a();let r=this.#m(t,"settle",n);o.length===1?r[k.messageId]=o[0]:r[k.batchMessageCount]=o.length;let i=this.#r.startSpan(en(t,n),{kind:Ge.CLIENT,attributes:r}),s=performance.now();try{let l=await Ee.with(_e.setSpan(Ee.active(),i),a);return this.#o()?.operationDuration.record(Xe(s),ue(r)),l}catch(l){throw tn(i,l),this.#o()?.operationDuration.record(Xe(s),ue(r,l)),l}finally{i.end()}}#p(t,n){let o=[];for(let a of t){let r=this.#T(n(a));r&&o.push({context:r})}return o}#c(t){return this.#t.extract(_n,t,_a)}#T(t){if(!t)return null;let n=_e.getSpanContext(this.#c(t));return n&&_e.isSpanContextValid(n)?n:null}},dc=Zo;var Ec=[250,1e3],nn=Object.values(He).reduce((e,t)=>({...e,[t]:t}),{}),x_="25P02",k_="40001",v_=3,dt="PGBOSS_QUEUE_NOT_FOUND",q_=12,F_=400,M_=10,Et={TRANSACTIONAL_POOL_HEADROOM:"transactional_pool_headroom",TRANSACTION_TIMEOUT_PROBE:"transaction_timeout_probe",HANDLER_OVERRUN:"handler_overrun"};function _c(e,t){return`a handler on queue ${e} is still running after exceeding ${t}s. Its jobs were failed and their signals aborted, and this worker fetches nothing until it returns. Stop the handler on job.signal.`}var H_="this backend cannot run a transactional worker on a queue with heartbeatSeconds: the heartbeat refreshes the claimed row from a pooled connection, which the handler transaction is then refused a write to. Drop heartbeatSeconds and let expireInSeconds bound the job, or drop transactional and settle it with complete({ db })",mc="transactional jobs with expiration above 24 hours require transactionTimeoutSeconds",X_="this backend cannot run a transactional handler over a job with heartbeatSeconds: the heartbeat refreshes the claimed row from a pooled connection, which the handler transaction is then refused a write to. The queue carried no heartbeat when this worker registered, so it came from the job (heartbeatSeconds on send()) or from the queue after registration. Drop it there and let expireInSeconds bound the job, or drop transactional and settle it with complete({ db })",Nc=["transaction_timeout","idle_in_transaction_session_timeout"],W_=`SELECT ${Nc.map(e=>`current_setting('${e}', true) AS ${e}`).join(", ")}`,Tc="LEAST($2::bigint, NULLIF((SELECT s.setting::bigint FROM pg_settings s WHERE s.name = $1), 0))",B_=`SELECT set_config($1, ${Tc}::text, true)`,P_=`SELECT ${Tc}`,Y_=6e4,G_=3600*1e3,pc=10,Q_=["priority","retryLimit","retryCount","retryDelay","retryDelayMax","expireInSeconds","heartbeatSeconds","deleteAfterSeconds","pendingDependencies","sourceRetryCount"],J_=["blockedCount","retryLimit","retryDelay","retryDelayMax","expireInSeconds","retentionSeconds","deleteAfterSeconds","heartbeatSeconds","deferredCount","warningQueueSize","queuedCount","readyCount","activeCount","failedCount","totalCount","createdDelta","completedDelta","failedDelta","deltaSeconds","readyOldestSeconds"],fc=["deferredCount","queuedCount","readyCount","activeCount","failedCount","totalCount"];function on(e){return Array.isArray(e)?e.map(t=>t==null?0:Number(t)):null}var z_=["completedDelta","failedDelta","createdDelta","deltaSeconds"],K_=3600,V_=60,Z={error:"error",warning:"warning",wip:"wip"},Z_=["priority","orderByCreatedOn"],em="PGBOSS_DEP_FETCH_SORT";function tm(e){throw e?.code===he.divisionByZero?new Error("one or more jobs could not be created. This usually means a job id was duplicated, collided with an existing job, or was rejected by a queue policy (short, singleton, stately, or exclusive).",{cause:e}):e}function nm(e){if(e?.code!==he.foreignKeyViolation&&e?.errno!==he.foreignKeyViolation)return;let t=e.constraint??e.constraint_name??/foreign key constraint "(\w+)"/.exec(e.message)?.[1],n=/\)=\('?(.*?)'?\) is not present/.exec(e.detail??e.message)?.[1];return{constraint:t,value:n}}function an(e){return e==null?null:JSON.stringify(e)}var ea=class extends bc.default{events=Z;#a=new Set;db;config;wipTs;workers;stopped;queueCacheInterval;wipInterval;timekeeper;notifier;navigator;queues;pendingOffWorkCleanups;#t;#n;#i;#r;#e;#u;#l;#s;#d;#m;#o;#_;#b;#p;#c;#T;#f;#N;#E;#S;constructor(t,n,o=(0,We.randomUUID)()){super(),this.config=n,this.db=t,this.wipTs=n.clock.now(),this.workers=new Map,this.queues={},this.pendingOffWorkCleanups=new Set,this.#t=new Map,this.#n=new WeakMap,this.#i=new WeakMap,this.#r=null,this.#e=0,this.#u=n.__test__transactionTimeoutProbeCooldownMs??Y_,this.#l=!1,this.#s=new Map,this.#d=new Map,this.#m=new Map,this.#o=o,this.#_=new Map,this.#b=n.__test__handlerOverrunWindowMs??G_,this.#p=new Set,this.#c=new dc(n.openTelemetry,n.schema,()=>this.queues),this.#T=new WeakMap,this.#f=new Set,this.#N=0,this.#E=new Map,this.#S=0}get instanceId(){return this.#o}getSpy(t){if(!this.config.__test__enableSpies)throw new Error("Spy is not enabled. Set __test__enableSpies: true in constructor options to use spies.");let n=this.#t.get(t);return n||(n=new Zt,this.#t.set(t,n)),n}clearSpies(){for(let t of this.#t.values())t.clear();this.#t.clear()}#h(t,n){let o=this.#d.get(t);return o?n&&o.tiers&&n in o.tiers?o.tiers[n]:o.default:1/0}#A(t){let n=this.#d.get(t);if(!n)return[];let o=this.#s.get(t);if(!o)return[];let a=this.#m.get(t)??n.default,r=[];for(let[i,s]of o.entries())s>=a&&r.push(i);return r}#q(t,n){let o=this.#s.get(t);o||(o=new Map,this.#s.set(t,o));let a=o.get(n)||0;o.set(n,a+1)}#F(t,n){let o=this.#s.get(t);if(!o)return;let a=o.get(n)||0;a<=1?(o.delete(n),o.size===0&&this.#s.delete(t)):o.set(n,a-1)}#R(t,n){let o=this.config.__test__enableSpies?this.#t.get(t):void 0;if(o)for(let a of n)o.addJob(a.id,t,a.data,"active")}async#M(t,n,o,a){let r=this.config.__test__enableSpies?this.#t.get(t):void 0;if(r){if(a===n.length){let i=n.length===1?o:void 0;for(let s of n)r.addJob(s.id,t,s.data,"completed",i);return}for(let i of n){let s=await this.getJobById(t,i.id),l=s?.state;l==="completed"||l==="failed"||l==="active"||l==="created"?r.addJob(i.id,t,i.data,l,s?.output):s||r.addJob(i.id,t,i.data,"completed",void 0)}}}async#g(t,n,o){let a=this.config.__test__enableSpies?this.#t.get(t):void 0;if(a)for(let r of n){let i=await this.getJobById(t,r.id);i?.state==="failed"&&a.addJob(r.id,t,r.data,"failed",i.output??{message:o?.message,stack:o?.stack})}}#O(t,n,o){let a=this.config.__test__enableSpies?this.#t.get(t):void 0;if(a){for(let{job:r,output:i}of n)a.addJob(r.id,t,r.data,"completed",i);for(let{job:r,output:i}of o)a.addJob(r.id,t,r.data,"failed",qo(i))}}async#$(t){for(let n=0;;n++)try{return await t()}catch(o){if(n>=Ec.length||!xa(o))throw o;await F(Ec[n])}}async#H(t,n,o,a){if(!Array.isArray(o)){let p=new Error("perJobResults handler must resolve with an array of job results");return a.failed=n.length,await this.#$(()=>this.fail(t,n,p)),await this.#g(t,n,p),p}let r=new Map(n.map(p=>[p.id,p])),i=new Map;for(let p of o)p&&r.has(p.id)&&(p.status==="completed"||p.status==="failed"||p.status==="deadletter")&&i.set(p.id,p);let s=[],l=[],c=[];for(let p of n){let T=i.get(p.id);T?.status==="completed"?s.push({job:p,output:T.output}):T?.status==="failed"?l.push({job:p,output:T.output}):T?.status==="deadletter"?c.push({job:p,output:T.output}):l.push({job:p,output:new Error("no disposition returned by handler")})}a.failed=l.length+c.length;let u=p=>p.map(({job:T,output:y})=>({id:T.id,retryCount:T.retryCount,output:y})),d=p=>p.map(({job:T})=>T.id),_=s.length>0?await this.#c.settle("complete",t,d(s),()=>this.#$(()=>this.#X(t,u(s)))):null,m=l.length>0?await this.#c.settle("fail",t,d(l),()=>this.#$(()=>this.#y(t,u(l)))):null,b=c.length>0?await this.#c.settle("fail",t,d(c),()=>this.#$(()=>this.#y(t,u(c),!0))):null,E=(p,T)=>{let y=new Set(T?.settled??[]);return p.filter(f=>y.has(f.job.id))};this.#O(t,E(s,_),[...E(l,m),...E(c,b)])}async#X(t,n){let{table:o}=await this.getQueueCache(t),a=n.map(l=>({id:l.id,retry_count:l.retryCount,output:this.mapCompletionDataArg(l.output)})),r=n.map(l=>l.id);if(this.config.noMultiMutationCte){let l=Xi(this.config.schema,o),{rows:c}=await this.db.executeSql(l,[t,JSON.stringify(a)]);return{jobs:r,requested:r.length,affected:c.length,settled:c.map(u=>u.id)}}let i=Hi(this.config.schema,o),s=await this.db.executeSql(i,[t,JSON.stringify(a)]);return this.mapCommandResponse(r,s)}async#y(t,n,o=!1){let{table:a}=await this.getQueueCache(t),r=n.map(c=>c.id);if(this.config.noMultiMutationCte){let c=new Map(n.map(u=>[u.id,this.mapCompletionDataArg(u.output)]));return this.ensureTransaction(this.db,async u=>{let d=ao(this.config.schema,a,!0),{rows:_}=await u.executeSql(d.text,[t,r,se(r,n.map(E=>E.retryCount))]);if(_.length===0)return{jobs:r,requested:r.length,affected:0,settled:[]};let m=ro(this.config.schema,a);await u.executeSql(m.text,[t,_.map(E=>E.id)]);let b=await this.reinsertFailedJobs(u,a,_,null,c,o);return{jobs:r,requested:r.length,affected:b,settled:_.map(E=>E.id)}})}let i=n.map(c=>({id:c.id,retry_count:c.retryCount,output:this.mapCompletionDataArg(c.output)})),s=o?ls(this.config.schema,a):ss(this.config.schema,a),l=await this.db.executeSql(s,[t,JSON.stringify(i)]);return this.mapCommandResponse(r,l)}#W(t,n){let o=typeof n=="number"?{default:n}:n;this.#d.set(t,o),this.#m.set(t,o.tiers?Math.max(o.default,...Object.values(o.tiers)):o.default)}#I(t){this.getWorkers().some(o=>o.name===t&&!o.stopping&&!o.stopped)||(this.#d.delete(t),this.#m.delete(t))}#B(t,n){let o=[],a=[],r=[];for(let i of n){if(!i.groupId){o.push(i);continue}let s=this.#s.get(t)?.get(i.groupId)||0,l=this.#h(t,i.groupTier);s<l?(this.#q(t,i.groupId),o.push(i),r.push(i)):a.push(i)}return{allowed:o,excess:a,groupedJobs:r}}#D(t,n){for(let o of n)o.groupId&&this.#F(t,o.groupId)}async#P(t,n,o,a,r,i=!1,s=!1,l,c={}){let u=n.map(A=>A.id),d=n.reduce((A,x)=>Math.max(A,x.expireInSeconds),0),_=n.map(A=>A.heartbeatSeconds||0).filter(A=>A>0),m=_.length?Math.min(..._):0,b=new AbortController,E=new Map(n.map(A=>[A.id,new AbortController]));n.forEach(A=>{A.signal=AbortSignal.any([b.signal,E.get(A.id).signal])}),a&&(a.abortController=b,a.aborted=!1);let p=null;if(m>0){let x=(r??m/2)*1e3;p=this.config.clock.setInterval(async()=>{let U=n.filter(B=>!E.get(B.id).signal.aborted);if(U.length===0)return;let q;try{q=await this.touch(t,U)}catch(B){this.emit(Z.error,B);return}if(!q.settled)return;let W=new Set(q.settled);for(let B of U)W.has(B.id)||E.get(B.id).abort(new Error(`job ${B.id} is no longer active under this worker's claim`))},x)}let T,y=0,f,S=!1,C,h=null,L,w=!1;try{if((0,O.default)(!(s&&m>0&&this.config.noTransactionalHeartbeat),X_),s){(0,O.default)(d<=86400||l!==void 0,mc);let U=l!==void 0?l*1e3:d*1e3+Mo,q=U>0?await this.#ce():null;h=await this.db.beginTransaction();let W=new Set,B=new Map(n.map(J=>[J.id,J.retryCount]));for(let J of[h.db,Pt(h.db)])this.#n.set(J,W),this.#i.set(J,B);q&&await this.#J(h,q,U)}if(a?.graceExpired)throw new Error("pg-boss shut down before the handler started");let A=Promise.resolve(h?o(n,Pt(h.db)):o(n));L=A,A.then(()=>{w=!0},()=>{w=!0});let x=await Ua(this.config.clock,A,d,`handler execution exceeded ${d}s`,b);if(h&&a?.aborted)throw new Error("pg-boss shut down while the handler was still running");if(i)C=await this.#H(t,n,x,c);else{let U=h?this.#Ee(h):null,q=u.length===1?x:void 0,W=h?await this.complete(t,n,q,{db:h.db}):await this.#$(()=>this.complete(t,n,q));T=x,y=W.affected,U&&this.#de(u,W.affected,U)}h&&await h.commit()}catch(A){h&&(await h.rollback(),A?.code===x_&&(A.message=`${A.message} (the handler left its transaction aborted: let a SQL error raised through tx propagate out of the handler, or isolate the statement with a SAVEPOINT)`)),c.failed=n.length,await this.#$(()=>this.fail(t,n,A)),f=A,S=!0}finally{if(p&&this.config.clock.clearInterval(p),a&&(a.abortController=null),L&&!w){let A=L;c.wait=async()=>{w||(await this.#Y(t,u,d,A,a),a&&!w&&(a.abandonedHandler=A))}}}return this.config.__test__enableSpies&&this.#t.has(t)&&(S?await this.#g(t,n,f):i||await this.#M(t,n,T,y)),S?f??new Error("handler rejected without a reason"):C}async#Y(t,n,o,a,r){let i=r?.stopSignal;if(i?.aborted)return;r&&(r.jobs=[]),this.emit(Z.warning,{message:_c(t,o),data:{type:Et.HANDLER_OVERRUN,instance:this.#o,queue:t,jobs:n,expireInSeconds:o}}),this.#G(t,n,o);let s;try{await new Promise(l=>{s=l,i?.addEventListener("abort",s,{once:!0}),a.then(()=>l(),()=>l())})}finally{s&&i?.removeEventListener("abort",s)}}#G(t,n,o){if(!this.config.persistWarnings||this.stopped)return;let a=this.#_.get(t);if(a){a.count++,a.expireInSeconds=Math.max(a.expireInSeconds,o),a.jobs=[...a.jobs,...n].slice(-pc);return}let r=this.config.clock.now();this.#j(t,r,r,1,o,n),this.#_.set(t,{since:r,count:0,expireInSeconds:0,jobs:[],timer:this.#L(t)})}#L(t){return this.config.clock.setTimeout(()=>this.#w(t,!0),this.#b)}#w(t,n){let o=this.#_.get(t);if(!o||(this.config.clock.clearTimeout(o.timer),(!o.count||!n)&&this.#_.delete(t),!o.count))return;let a=this.config.clock.now();this.#j(t,o.since,a,o.count,o.expireInSeconds,o.jobs),n&&this.#_.set(t,{since:a,count:0,expireInSeconds:0,jobs:[],timer:this.#L(t)})}#j(t,n,o,a,r,i){let s=a===1?_c(t,r):`${a} handlers on queue ${t} kept running after exceeding their timeout of up to ${r}s between ${new Date(n).toISOString()} and ${new Date(o).toISOString()}. Their jobs were failed and their signals aborted, and each held its worker until it returned. Stop the handler on job.signal.`,l={type:Et.HANDLER_OVERRUN,instance:this.#o,queue:t,count:a,since:new Date(n).toISOString(),until:new Date(o).toISOString(),expireInSeconds:r,jobs:i.slice(0,pc)},c=Bo({emitter:this,db:this.db,schema:this.config.schema,errorEvent:Z.error},Et.HANDLER_OVERRUN,s,l).finally(()=>this.#p.delete(c));this.#p.add(c)}async#Q(){for(let t of[...this.#_.keys()])this.#w(t,!1);await Promise.allSettled([...this.#p])}async#J(t,n,o){await t.db.executeSql(B_,[n,`${Math.round(o)}`])}#ce(){return!this.#r&&Date.now()<this.#e?Promise.resolve(null):(this.#r??=this.db.executeSql(W_).then(({rows:t})=>Nc.find(n=>t[0][n]!==null)??null).then(async t=>(t&&await this.db.executeSql(P_,[t,"0"]),t)).catch(t=>(this.#r=null,this.#e=Date.now()+this.#u,this.#l||(this.#l=!0,this.emit(Z.warning,{message:`could not ask this server which transaction timeout it supports, or read the bound it already carries, so transactional handlers run with no database-side bound until the next probe: ${t.message}`,data:{type:Et.TRANSACTION_TIMEOUT_PROBE}})),null)),this.#r)}#de(t,n,o){let a=n+t.filter(r=>o.has(r)).length;if(a<t.length)throw new Error(`${t.length-a} of ${t.length} job(s) were no longer claimed by this worker when the handler returned, so the transaction was rolled back. Either something took the claim away (expireInSeconds, a heartbeat the database stopped seeing, an operator's cancel() or fail(), another instance's supervisor), or the handler settled the job with SQL of its own instead of complete(), fail(), cancel() or deleteJob() on { db: tx }`)}#Ee(t){let n=this.#n.get(t.db)??new Set;return this.#n.delete(t.db),this.#n.delete(Pt(t.db)),n}#U(t,n){let o=t.db&&this.#n.get(t.db);if(!o)return;let a=n.settled??(n.affected<n.requested?[]:n.jobs);for(let r of a)o.add(r)}#x(t,n){let o=t.db&&this.#i.get(t.db);if(!(!o||!n.every(a=>o.has(a))))return n.map(a=>o.get(a))}async start(){if(this.stopped=!1,this.#c.enabled){let{rows:t}=await this.db.executeSql(ti());this.#c.setDatabase(t[0].name)}this.queueCacheInterval=this.config.clock.setInterval(()=>this.onCacheQueues({emit:!0}),this.config.queueCacheIntervalSeconds*1e3),this.wipInterval=this.config.clock.setInterval(()=>{let t=this.config.clock.now();if(t-this.wipTs<2e3)return;let n=this.getWipData();n.some(o=>o.count>0)&&(this.emit(Z.wip,n),this.wipTs=t)},2e3),await this.onCacheQueues(),this.#c.observeQueues()}async onCacheQueues({emit:t=!1}={}){try{(0,O.default)(!this.config.__test__throw_queueCache,"test error");let n=await this.getQueues();this.queues=n.reduce((o,a)=>(o[a.name]=a,o),{}),this.#c.refreshInstruments()}catch(n){t&&this.emit(Z.error,{...n,message:n.message,stack:n.stack})}}async getQueueCache(t){(0,O.default)(this.queues,"Queue cache is not initialized");let n=this.queues[t];if(n)return n;if(n=await this.getQueue(t),!n)throw Object.assign(new Error(`Queue ${t} does not exist`),{code:dt});return this.queues[t]=n,n}#z(t){this.queues&&delete this.queues[t]}async#k(t,n,o){let a=nm(t);if(a?.constraint==="q_fkey"&&this.#ee(a.value&&n.includes(a.value)?[a.value]:n,t,o),t?.code===he.undefinedTable||t?.code===he.checkViolation){let r=await Promise.all(n.map(i=>this.getQueue(i))).catch(()=>null);if(r){let i=n.filter((s,l)=>!r[l]);i.length&&this.#ee(i,t,o),r.forEach(s=>{s&&this.queues&&(this.queues[s.name]=s)})}}if(a?.constraint==="dlq_fkey")throw new Error(a.value?`Dead letter queue ${a.value} does not exist`:"Dead letter queue does not exist",{cause:t});tm(t)}#ee(t,n,o){throw t.forEach(a=>this.#z(a)),Object.assign(new Error(`Queue ${t.join(", ")} does not exist`,{cause:n}),o?{code:dt}:{})}async#te(t){if(!this.queues)return;let n=await this.getQueue(t);n?this.queues[t]=n:this.#z(t)}async stop(){this.stopped=!0,this.config.clock.clearInterval(this.queueCacheInterval),this.config.clock.clearInterval(this.wipInterval),this.#c.unobserveQueues();let t=new Set([...this.workers.values()].filter(n=>!nn[n.name]).map(n=>n.name));await Promise.allSettled([...t].map(n=>this.offWork(n,{wait:!1}))),this.#d.clear(),this.#m.clear(),await this.#Q()}async failWip(){for(let t of this.workers.values())t.graceExpired=!0;for(let t of this.workers.values()){if(t.jobs.map(o=>o.id).length)try{await this.fail(t.name,t.jobs,"pg-boss shut down while active")}catch(o){try{this.emit(Z.error,{...o,message:o.message,stack:o.stack,queue:t.name,worker:t.id})}catch{}}t.abort()}}async work(t,...n){let{options:o,callback:a}=Fl(t,n);if(this.stopped)throw new Error("Workers are disabled. pg-boss is stopped");let{pollingInterval:r,notifyPollingInterval:i,burstWhenReadyExceeds:s,burstWhenBatchFull:l=!1,batchSize:c=1,includeMetadata:u=!1,priority:d=!0,localConcurrency:_=1,localGroupConcurrency:m,groupConcurrency:b,orderByCreatedOn:E=!0,heartbeatRefreshSeconds:p,minPriority:T,maxPriority:y,perJobResults:f=!1,transactional:S=!1,transactionTimeoutSeconds:C}=o;if(S){if((0,O.default)(typeof this.db.beginTransaction=="function","transactional workers require a database connection pg-boss can open a transaction on: the built-in pool, or a db adapter implementing beginTransaction"),await this.#_e(t),C===void 0){let U=await this.getQueue(t).catch(()=>null);(0,O.default)(!((U?.expireInSeconds??0)>86400),mc)}if(this.stopped)throw new Error("Workers are disabled. pg-boss is stopped");this.#me(_)}m!=null&&this.#W(t,m);let h=(0,We.randomUUID)({disableEntropyCache:!0}),L=()=>!!(this.notifier?.available&&this.queues?.[t]?.notify),w=()=>this.queues?.[t]?.readyCount??0,A=U=>U>=c&&(s!==void 0&&w()>s||l&&c>1)?0:L()?i:r,x=(U,q)=>{let W=()=>{let H=m!=null?this.#A(t):void 0;return this.#V(t,{batchSize:c,includeMetadata:u,priority:d,orderByCreatedOn:E,groupConcurrency:b,ignoreGroups:H,minPriority:T,maxPriority:y})},B=async(H,G)=>{this.#c.consumed(t,H.length);let ie={},Ie=this.#S++,ye=H.length,De=this.#c.process(t,H,we=>this.#T.get(we),()=>this.#P(t,H,a,G,p,f,S,C,ie));try{await De,ye=ie.failed??0}finally{this.#be(t,Ie,H.length,ye),await ie.wait?.()}},J=async H=>{if(!H.length)return;if(this.config.__test__throw_worker)throw new Error("__test__throw_worker");this.emitWip(t),this.#R(t,H);let G=this.workers.get(U);if(m==null)await B(H,G);else{let{allowed:ie,excess:Ie,groupedJobs:ye}=this.#B(t,H);try{if(Ie.length>0){let De=Ie.map(we=>we.id);await this.restore(t,De),G&&(G.jobs=ie)}ie.length>0&&await B(ie,G)}finally{let De=G?.abandonedHandler;if(G&&De){G.abandonedHandler=null;let we=()=>this.#D(t,ye);De.then(we,we)}else this.#D(t,ye)}}this.emitWip(t)},Ye=H=>{this.emit(Z.error,{...H,message:H.message,stack:H.stack,queue:t,worker:U})},dn=async()=>{let H=this.#N,G=await W();return G.length?this.#E.delete(U):this.#fe(U,H),G},En=async H=>{try{await J(H)}finally{H.length&&this.#re()}};return new ic({id:U,workId:q,name:t,options:o,resolveInterval:A,fetch:dn,onFetch:En,onError:Ye,clock:this.config.clock})};for(let U=0;U<_;U++){let q=U===0?h:(0,We.randomUUID)({disableEntropyCache:!0}),W=x(q,h);this.addWorker(W),W.start()}return h}async#_e(t){if(!this.config.noTransactionalHeartbeat)return;let n=await this.getQueue(t).catch(()=>null);(0,O.default)(!n?.heartbeatSeconds,H_)}#me(t){if(!this.db._pgbdb)return;let n=this.config.max??M_,a=[...this.workers.values()].filter(r=>r.options.transactional).length+t;a<n||this.emit(Z.warning,{message:`transactional workers can hold ${a} of this pool's ${n} connections while their handlers run, leaving nothing for fetches, failures, or maintenance. Raise max above ${a}, or lower localConcurrency.`,data:{type:Et.TRANSACTIONAL_POOL_HEADROOM,max:n,transactionalWorkers:a}})}addWorker(t){this.workers.set(t.id,t)}removeWorker(t){this.workers.delete(t.id),this.#E.delete(t.id),this.#K()}getWorkers(){return Array.from(this.workers.values())}emitWip(t){if(!nn[t]){let n=this.config.clock.now();n-this.wipTs>2e3&&(this.emit(Z.wip,this.getWipData()),this.wipTs=n)}}getWipData(t={}){let{includeInternal:n=!1}=t;return this.getWorkers().map(a=>a.toWipData()).filter(a=>a.state!=="stopped"&&(!nn[a.name]||n))}trackCleanup(t){this.pendingOffWorkCleanups.add(t);let n=()=>{this.pendingOffWorkCleanups.delete(t)};t.then(n,n)}async settleCleanups(){for(;this.pendingOffWorkCleanups.size>0;)await Promise.allSettled([...this.pendingOffWorkCleanups])}async offWork(t,n={wait:!0}){(0,O.default)(t,"queue name is required"),(0,O.default)(typeof t=="string","queue name must be a string");let o=i=>i.name===t&&(n?.id?i.id===n.id||i.workId===n.id:!0),a=this.getWorkers().filter(o);if(a.length===0)return;let r=Promise.allSettled(a.map(async i=>{await i.stop(),this.removeWorker(i)}));n.wait?(await r,this.#I(t)):(this.trackCleanup(r),r.finally(()=>this.#I(t)))}notifyWorker(t){this.workers.get(t)?.notify()}async drain(t,n){let o=typeof t=="string"?t:null,a=(typeof t=="string"||t===void 0?n:t)??{},{timeoutSeconds:r}=a;o!==null&&D(o),(0,O.default)(r===void 0||typeof r=="number"&&r>0,"timeoutSeconds must be a number > 0");let i=r===void 0?null:this.config.clock.now()+r*1e3,s={processed:0,failed:0,timedOut:!1};for(;;){let l=i===null?null:i-this.config.clock.now();if(l!==null&&l<=0)return s.timedOut=!0,s;let c=await this.#pe(o,l);if(s.processed+=c.processed,s.failed+=c.failed,c.timedOut||c.processed===0||!this.navigator)return s.timedOut=c.timedOut,s;if(await this.navigator.resolveNow()===0)return s}}async#pe(t,n){let o,a=new Promise(s=>{o=s}),r={name:t,processed:0,failed:0,timedOut:!1,closedAt:null,close:s=>{r.closedAt===null&&(r.closedAt=this.#S,r.timedOut=s,o())}};this.#f.add(r);let i=n!==null?this.config.clock.setTimeout(()=>r.close(!0),n):null;try{this.#re(),this.#K(),await a}finally{i&&this.config.clock.clearTimeout(i),this.#f.delete(r)}return{processed:r.processed,failed:r.failed,timedOut:r.timedOut}}#ne(){for(let t of this.#f)if(t.closedAt===null)return!0;return!1}#oe(t,n){return t.name===null?!nn[n]:t.name===n}#ae(t){return this.getWorkers().filter(n=>this.#oe(t,n.name)&&!n.stopping&&!n.stopped)}#re(){if(!this.#ne())return;this.#N++;let t=new Set;for(let n of this.#f)if(n.closedAt===null)for(let o of this.#ae(n))t.add(o);for(let n of t)n.notify()}#fe(t,n){n!==this.#N||!this.#ne()||(this.#E.set(t,n),this.#K())}#K(){for(let t of this.#f){if(t.closedAt!==null)continue;this.#ae(t).every(o=>this.#E.get(o.id)===this.#N)&&t.close(!1)}}#be(t,n,o,a){for(let r of this.#f)(r.closedAt===null||n<r.closedAt)&&this.#oe(r,t)&&(r.processed+=o,r.failed+=a)}#C(t){return!!t&&!this.config.noListenNotify}notifyQueue(t){for(let n of this.workers.values())n.name===t&&n.notify()}forceFetchLnWorkers(){for(let t of this.workers.values())this.queues?.[t.name]?.notify&&t.notify()}async subscribe(t,n){(0,O.default)(t,"Missing required argument"),(0,O.default)(n,"Missing required argument");let o=di(this.config.schema);await this.db.executeSql(o,[t,n])}async unsubscribe(t,n){(0,O.default)(t,"Missing required argument"),(0,O.default)(n,"Missing required argument");let o=Ei(this.config.schema);await this.db.executeSql(o,[t,n])}async getSubscriptions(t,n,o){let a=n!==void 0,r=[...o?[o.event,o.name]:[],...a?[n]:[]],i=t?pi(this.config.schema,a,!!o):mi(this.config.schema,a,!!o),{rows:s}=await this.db.executeSql(i,t?[t,...r]:r);return s}async publish(t,n,o){(0,O.default)(t,"Missing required argument"),await this.#c.send("publish",t,0,()=>this.#Ne(t,n,o))}async#Ne(t,n,o){let a=fi(this.config.schema),{rows:r}=await this.assertDb(o??{}).executeSql(a,[t]),i=await Promise.allSettled(r.map(({name:l})=>this.send(l,n,o))),s=i.map((l,c)=>({result:l,name:r[c].name})).filter(l=>l.result.status==="rejected"&&l.result.reason?.code!==dt);if(s.length>0)throw new AggregateError(s.map(({name:l,result:c})=>`${l}: ${c.reason?.message??c.reason}`),`publish('${t}') failed for ${s.length} of ${i.length} subscribed queue(s)`)}async send(...t){let n=le(t);return await this.createJob(n)}async sendAfter(t,n,o,a){o=o?{...o}:{},o.startAfter=a;let r=le([t,n,o]);return await this.createJob(r)}async sendThrottled(t,n,o,a,r){o=o?{...o}:{},o.singletonSeconds=a,o.singletonNextSlot=!1,o.singletonKey=r;let i=le([t,n,o]);return await this.createJob(i)}async sendDebounced(t,n,o,a,r){o=o?{...o}:{},o.singletonSeconds=a,o.singletonNextSlot=!0,o.singletonKey=r;let i=le([t,n,o]);return await this.createJob(i)}#ie(t,n,o){let{id:a=null,priority:r,startAfter:i,singletonKey:s=null,singletonSeconds:l,expireInSeconds:c,deleteAfterSeconds:u,retentionSeconds:d,retryLimit:_,retryDelay:m,retryBackoff:b,retryDelayMax:E,heartbeatSeconds:p,group:T,deadLetter:y=null}=o;return{id:a,name:t,data:n,priority:r,startAfter:i,singletonKey:s,singletonSeconds:l,singletonOffset:0,groupId:T?.id??null,groupTier:T?.tier??null,expireInSeconds:c,deleteAfterSeconds:u,retentionSeconds:d,retryLimit:_,retryDelay:m,retryBackoff:b,retryDelayMax:E,heartbeatSeconds:p,deadLetter:y}}scheduledJobFields(t,n,o={}){let a=le([t,n??null,o]);return this.#ie(a.name,a.data??null,a.options??{})}async sendScheduled(t,n){return this.#c.send("send",null,t,async o=>{let{text:a,values:r,data:i}=n(o),{rows:s}=await this.db.executeSql(a,r);if(this.config.__test__enableSpies)for(let l of s)(l.id?this.#t.get(l.name):void 0)?.addJob(l.id,l.name,i.get(l.id)??{},"created");return s},o=>o.filter(a=>a.id).map(a=>a.id))}async createJob(t){return this.#c.send("send",t.name,1,n=>this.#Te(t,n),n=>n?[n]:null)}async#Te(t,n){let{name:o,data:a=null,options:r={}}=t,{db:i,singletonSeconds:s,singletonNextSlot:l}=r,c={...this.#ie(o,a,r),__traceContext:n},u=i||this.db,{table:d,policy:_,notify:m}=await this.getQueueCache(o);if(_===R.key_strict_fifo&&!c.singletonKey)throw new Error(`${R.key_strict_fifo} queues require a singletonKey`);let b=et(this.config.schema,{table:d,name:o,returnId:!0,notify:this.#C(m)}),E=()=>u.executeSql(b,[JSON.stringify([c])]).catch(T=>this.#k(T,[o],!i)),{rows:p}=await E();if(p.length===1){let T=p[0].id;if(this.config.__test__enableSpies){let y=this.#t.get(o);y&&y.addJob(T,o,a||{},"created")}return T}if(l){c.startAfter=this.getDebounceStartAfter(s,this.timekeeper.clockSkew),c.singletonOffset=s;let{rows:T}=await E();if(T.length===1){let y=T[0].id;if(this.config.__test__enableSpies){let f=this.#t.get(o);f&&f.addJob(y,o,a||{},"created")}return y}}return null}#se(t,n){return{data:t,priority:n.priority,startAfter:n.startAfter,retentionSeconds:n.retentionSeconds,expireInSeconds:n.expireInSeconds,deleteAfterSeconds:n.deleteAfterSeconds,retryLimit:n.retryLimit,retryDelay:n.retryDelay,retryBackoff:n.retryBackoff,retryDelayMax:n.retryDelayMax,deadLetter:n.deadLetter,heartbeatSeconds:n.heartbeatSeconds,groupId:n.group?.id,groupTier:n.group?.tier,id:n.id,singletonKey:n.singletonKey}}async update(...t){let n=ho(t),{name:o,data:a}=n,r=n.options??{};D(o);let i=this.assertDb(r),{table:s,notify:l}=await this.getQueueCache(o),c=r.id?"id":"singletonKey",u=r.match??"newest",d=JSON.stringify(this.#se(a,r)),_=uo(this.config.schema,s,o,c,u,this.#C(l)),{rows:m}=await i.executeSql(_,[d]),b=m.map(E=>E.id);return{jobs:b,updated:b.length}}async upsert(...t){let n=ho(t,{upsert:!0});return D(n.name),this.#c.send("upsert",n.name,o=>o.inserted,o=>this.#$e(n,o),o=>o.jobs)}async#$e(t,n){let{name:o,data:a}=t,r=t.options??{},i=this.assertDb(r),{table:s,policy:l,notify:c}=await this.getQueueCache(o),u=r.id?"id":"singletonKey",d=r.match??"newest";if(l===R.key_strict_fifo&&!r.singletonKey)throw new Error(`${R.key_strict_fifo} queues require a singletonKey`);let _=this.#C(c),m=uo(this.config.schema,s,o,u,d,_),b=et(this.config.schema,{table:s,name:o,returnId:!0,notify:_,upsertByKey:u==="singletonKey"}),E=this.#se(a,r),p=JSON.stringify(E),T=JSON.stringify([{...E,__traceContext:n}]),y=()=>this.ensureTransaction(i,async S=>{let{rows:C}=await S.executeSql(m,[p]);if(C.length){let A=C.map(x=>x.id);return{jobs:A,updated:A.length,inserted:0}}let{rows:h}=await S.executeSql(b,[T]);if(h.length){let A=h.map(x=>x.id);return{jobs:A,updated:0,inserted:A.length}}let{rows:L}=await S.executeSql(m,[p]),w=L.map(A=>A.id);return{jobs:w,updated:w.length,inserted:0}}).catch(S=>this.#k(S,[o],!r.db)),f;for(let S=1;;S++)try{f=await y();break}catch(C){if(r.db||C?.code!==k_||S===v_)throw C}if(f.inserted&&this.config.__test__enableSpies){let S=this.#t.get(o);if(S)for(let C of f.jobs)S.addJob(C,o,a||{},"created")}return f}async insert(t,n,o={}){return(0,O.default)(Array.isArray(n),"jobs argument should be an array"),this.#c.send("insert",t,n.length,a=>this.#Se(t,n,o,a))}async#Se(t,n,o,a){let r=o.__singletonSlots===!0,i=new Set;for(let T of n){if(T.id!=null){if(i.has(T.id))throw new Error(`duplicate job id in insert batch: ${T.id}`);i.add(T.id)}vt(T)}let{table:s,policy:l,notify:c}=await this.getQueueCache(t);if(l===R.key_strict_fifo){for(let T of n)if(!T.singletonKey)throw new Error(`${R.key_strict_fifo} queues require a singletonKey`)}let u=this.config.__test__enableSpies?this.#t.get(t):void 0,d=u?new Map:void 0,_=n.map(T=>{let{blocked:y,blocking:f,pendingDependencies:S,group:C,__singletonSlot:h,...L}=T;return Object.assign(L,{__traceContext:a}),r&&h!==void 0&&Object.assign(L,{__singletonSlot:h}),C&&Object.assign(L,{groupId:C.id,groupTier:C.tier}),typeof L.startAfter=="string"&&(L.startAfter=kt(L.startAfter)),d&&(L.id??=(0,We.randomUUID)(),d.set(L.id,T.data??{})),L}),m=this.assertDb(o),b=!!u||!!o.returnId,E=et(this.config.schema,{table:s,name:t,returnId:b,notify:this.#C(c),slots:r}),{rows:p}=await m.executeSql(E,[JSON.stringify(_)]).catch(T=>this.#k(T,[t],!o.db));if(p.length){if(u)for(let T of p)u.addJob(T.id,t,d.get(T.id),"created");return p.map(T=>T.id)}return null}async flow(t,n={}){vl(t);let a=new Set(t.map(r=>r.name)).size===1?t[0].name:null;return this.#c.send("flow",a,t.length,r=>this.#ye(t,n,r),r=>Object.values(r))}async#ye(t,n,o){let a=t.map(b=>({...b,options:le([{name:b.name,data:b.data,options:b.options}]).options})),r={};for(let b of a)r[b.ref]=b.options?.id??(0,We.randomUUID)();let i=new Map(a.map(b=>[b.ref,b])),s=new Map,l=new Set,c=[];for(let b of a){let E=[...new Set(b.dependsOn??[])];s.set(b.ref,E.length);for(let p of E){let T=i.get(p);l.add(p),c.push({child_name:b.name,child_id:r[b.ref],parent_name:T.name,parent_id:r[p]})}}let u=new Map;for(let b of a){let E=u.get(b.name)||[];E.push(b),u.set(b.name,E)}let d=[];for(let[b,E]of u){let{table:p,notify:T}=await this.getQueueCache(b),y=E.map(f=>{let S=s.get(f.ref)??0;return{id:r[f.ref],name:b,data:f.data??null,priority:f.options?.priority,startAfter:f.options?.startAfter,singletonKey:f.options?.singletonKey??void 0,singletonSeconds:f.options?.singletonSeconds,groupId:f.options?.group?.id??void 0,groupTier:f.options?.group?.tier??void 0,expireInSeconds:f.options?.expireInSeconds,deleteAfterSeconds:f.options?.deleteAfterSeconds,retentionSeconds:f.options?.retentionSeconds,retryLimit:f.options?.retryLimit,retryDelay:f.options?.retryDelay,retryBackoff:f.options?.retryBackoff,retryDelayMax:f.options?.retryDelayMax,heartbeatSeconds:f.options?.heartbeatSeconds,deadLetter:f.options?.deadLetter??void 0,blocked:S>0||void 0,blocking:l.has(f.ref)||void 0,pendingDependencies:S||void 0,__traceContext:o}});d.push(Zi(this.config.schema,{table:p,name:b},y)),this.#C(T)&&d.push(In(this.config.schema,b))}c.length>0&&d.push(Zs(this.config.schema,c));let _=n.db??this.db,m=n.db?d.join(`;
`):ot(d);try{await _.executeSql(m)}catch(b){await this.#k(b,[...u.keys()],!n.db)}return r}getDebounceStartAfter(t,n){let o=t*1e3,a=this.config.clock.now()+n,r=Math.floor(a/o)*o,i=t-Math.floor((a-r)/1e3)||1;return t>1&&i++,i}#Ae(t){for(let n of Z_)t[n]===!1&&!this.#a.has(n)&&(this.#a.add(n),process.emitWarning(`${n}: false is deprecated and now ignored. Jobs are always fetched in priority and creation order. Remove it; it will be rejected in the next major.`,"DeprecationWarning",em))}async fetch(t,n={}){return Ml(t,n),this.#c.receive(t,()=>this.#V(t,n),o=>this.#T.get(o))}async#V(t,n,o=1){this.#Ae(n);let a=this.assertDb(n),{table:r,policy:i}=await this.getQueueCache(t),s={...n,schema:this.config.schema,table:r,name:t,policy:i,limit:n.batchSize||1,includeTraceContext:this.#c.enabled},l=xi(s,this.config.noSkipLocked),c;try{c=await a.executeSql(l.text,l.values)}catch(d){if(d?.code!=="23505")throw d}let u=c?.rows||[];if(n.groupConcurrency!=null&&u.some(d=>d.groupId)){let d=typeof n.groupConcurrency=="number"?{default:n.groupConcurrency}:n.groupConcurrency,{rows:_}=await a.executeSql(Yi(this.config.schema,r),[t,u.map(E=>E.groupId).filter(Boolean)]),m=new Map(_.map(E=>[E.group_id,Number(E.count)])),b=[];for(let E of[...u].reverse()){let p=m.get(E.groupId)??0;p>(d.tiers?.[E.groupTier]??d.default)&&(b.push(E.id),m.set(E.groupId,p-1))}if(b.length>0){let E=await this.#Ce(t,b,a);if(u=u.filter(p=>!E.has(p.id)),u.length===0&&o<3&&!n.db)return await F(Math.random()*50),this.#V(t,n,o+1)}}for(let d of u){let _=typeof d.__traceContext=="string"?JSON.parse(d.__traceContext):d.__traceContext;delete d.__traceContext,_&&this.#T.set(d,_)}return this.#Z(u)}async#Ce(t,n,o){try{return await this.restore(t,n,{db:o}),new Set(n)}catch(r){if(r?.code!=="23505")throw r}let a=new Set;if(n.length===1)return a;for(let r of n)try{await this.restore(t,r,{db:o}),a.add(r)}catch(i){if(i?.code==="25P02")break;if(i?.code!=="23505")throw i}return a}mapAttemptArg(t,n){(0,O.default)(t,`${n}() requires an id`);let o=Array.isArray(t)?t:[t];if((0,O.default)(o.length,`${n}() requires an id`),o.every(r=>typeof r=="string"))return{ids:o};let a=o;return(0,O.default)(a.every(r=>r&&typeof r=="object"&&typeof r.id=="string"&&Number.isInteger(r.retryCount)&&r.retryCount>=0),`${n}() requires either ids or jobs with an id and an integer retryCount, not a mix`),{ids:a.map(r=>r.id),attempts:a.map(r=>r.retryCount)}}mapCompletionIdArg(t,n){let o=`${n}() requires an id`;(0,O.default)(t,o);let a=Array.isArray(t)?t:[t];return(0,O.default)(a.length,o),a}mapCompletionDataArg(t){if(t===null||typeof t>"u"||typeof t=="function")return null;let n=typeof t=="object"&&!Array.isArray(t)?t:{value:t};return qo(n)}mapCommandResponse(t,n){return{jobs:t,requested:t.length,affected:n&&n.rows?parseInt(n.rows[0].count):0,settled:n?.rows?.[0]?.ids}}async complete(t,n,o,a={}){D(t);let r=this.assertDb(a),{ids:i,attempts:s}=this.mapAttemptArg(n,"complete"),l=s??this.#x(a,i);return this.#c.settle("complete",t,i,async()=>{let{table:c}=await this.getQueueCache(t),u=this.mapCompletionDataArg(o),d;if(this.config.noMultiMutationCte)d=await this.completeDistributed(t,i,u,c,r,a.includeQueued,l);else{let _=Mi(this.config.schema,c,a.includeQueued,!!l),m=await r.executeSql(_,l?[t,i,u,se(i,l)]:[t,i,u]);d=this.mapCommandResponse(i,m)}return this.#U(a,d),d})}async ensureTransaction(t,n){return t===this.db&&this.db._pgbdb?this.db.withTransaction(n):n(t)}async completeDistributed(t,n,o,a,r,i,s){let l=ds(this.config.schema,a,i,!!s),{rows:c}=await r.executeSql(l,s?[t,n,o,se(n,s)]:[t,n,o]);return{jobs:n,requested:n.length,affected:c.length,settled:c.map(u=>u.id)}}async fail(t,n,o,a={}){D(t);let r=this.assertDb(a),{ids:i,attempts:s}=this.mapAttemptArg(n,"fail"),l=s??this.#x(a,i);return this.#c.settle("fail",t,i,async()=>{let{table:c}=await this.getQueueCache(t),u=this.mapCompletionDataArg(o),d;if(this.config.noMultiMutationCte)d=await this.failDistributed(t,i,u,c,r,l);else{let _=es(this.config.schema,c,!!l),m=await r.executeSql(_,l?[t,i,u,se(i,l)]:[t,i,u]);d=this.mapCommandResponse(i,m)}return this.#U(a,d),d})}async failDistributed(t,n,o,a,r,i){return this.ensureTransaction(r,async s=>{let l=ao(this.config.schema,a,!!i),{rows:c}=await s.executeSql(l.text,i?[t,n,se(n,i)]:[t,n]);if(c.length===0)return{jobs:n,requested:n.length,affected:0,settled:[]};let u=ro(this.config.schema,a);await s.executeSql(u.text,[t,c.map(_=>_.id)]);let d=await this.reinsertFailedJobs(s,a,c,o);return{jobs:n,requested:n.length,affected:d,settled:c.map(_=>_.id)}})}async failJobsByTimeoutDistributed(t,n,o){let a=us(this.config.schema,t,n,o);return this.expireJobsDistributed(t,a,{value:{message:"job timed out"}})}async failJobsByHeartbeatDistributed(t,n,o){let a=cs(this.config.schema,t,n,o);return this.expireJobsDistributed(t,a,{value:{message:"job heartbeat timeout"}})}async resolveFlowJobsDistributed(t,n){let o=ms(this.config.schema,t,n,this.config.noSkipLocked);return this.ensureTransaction(this.db,async a=>{let{rows:r}=await a.executeSql(o.text,o.values);if(r.length===0)return 0;let i=new Map;for(let c of r){let u=i.get(c.name)||[];u.push(c.id),i.set(c.name,u)}let s=Es(this.config.schema),l=ps(this.config.schema);for(let[c,u]of i)await a.executeSql(s,[c,u]),await a.executeSql(l,[c,u]);return r.length})}async expireJobsDistributed(t,n,o){return this.ensureTransaction(this.db,async a=>{let{rows:r}=await a.executeSql(n.text,[]);if(r.length===0)return 0;let i=io(this.config.schema,t);return await a.executeSql(i.text,[r.map(s=>s.name),r.map(s=>s.id)]),this.reinsertFailedJobs(a,t,r,o)})}async reinsertFailedJobs(t,n,o,a,r,i=!1){let s=fs(this.config.schema,n),l=bs(this.config.schema),c=0;for(let u of o){let d=r?r.get(u.id)??null:a,_=Number(u.retry_count),m=Number(u.retry_limit),b=Number(u.retry_delay),E=u.retry_delay_max!=null?Number(u.retry_delay_max):null,p=u.started_on_text??u.started_on,T=u.singleton_on_text??u.singleton_on,y=u.created_on_text??u.created_on,f=u.keep_until_text??u.keep_until,S=u.start_after_text??u.start_after,C=u.source_created_on_text??u.source_created_on,h=an(u.data),L=an(d),w=an(u.source_output),A=an(u.trace_context),x=!i&&_<m,U=!1;if(x){let q=S;if(!u.retry_backoff)q=new Date(this.config.clock.now()+b*1e3);else{let B=Math.min(16,_+1),J=Math.max(b,1)*(Math.pow(2,B)/2+Math.pow(2,B)/2*Math.random()),Ye=E!=null?Math.min(E,J):J;q=new Date(this.config.clock.now()+Ye*1e3)}let{rows:W}=await t.executeSql(s,[u.id,u.name,u.priority,h,"retry",u.retry_limit,u.retry_count,u.retry_delay,u.retry_backoff,u.retry_delay_max,q,p,u.singleton_key,T,u.group_id,u.group_tier,u.expire_seconds,u.deletion_seconds,y,null,f,u.policy,L,u.dead_letter,null,u.heartbeat_seconds,u.blocked,u.blocking,u.pending_dependencies,u.source_name,u.source_id,C,u.source_retry_count,w,u.source_root_id,A,S]);U=W.length>0}U||(await t.executeSql(s,[u.id,u.name,u.priority,h,"failed",u.retry_limit,u.retry_count,u.retry_delay,u.retry_backoff,u.retry_delay_max,S,p,u.singleton_key,T,u.group_id,u.group_tier,u.expire_seconds,u.deletion_seconds,y,new Date(this.config.clock.now()),f,u.policy,L,u.dead_letter,null,u.heartbeat_seconds,u.blocked,u.blocking,u.pending_dependencies,u.source_name,u.source_id,C,u.source_retry_count,w,u.source_root_id,A,S]),u.dead_letter&&await t.executeSql(l,[u.dead_letter,h,L,u.name,u.id,y,u.retry_count,u.singleton_key,u.priority,u.group_id,u.group_tier,u.source_root_id,A])),c++}return c}async deleteJob(t,n,o={}){D(t);let a=this.assertDb(o),{ids:r,attempts:i}=this.mapAttemptArg(n,"deleteJob"),s=i??this.#x(o,r);return this.#c.settle("delete",t,r,async()=>{let{table:l}=await this.getQueueCache(t),c=oi(this.config.schema,l,!!s),u=await a.executeSql(c,s?[t,r,se(r,s)]:[t,r]);await this.#ue(o,t,u,!0);let d=this.mapCommandResponse(r,u);return this.#U(o,d),d})}#le(t){let{destination:n,sourceName:o,data:a,createdBefore:r,ids:i}=t;return n!==void 0&&D(n),o!==void 0&&D(o),a!==void 0&&(0,O.default)(a!==null&&typeof a=="object"&&!Array.isArray(a),"data must be an object"),r!==void 0&&(0,O.default)(r instanceof Date&&!Number.isNaN(r.getTime()),"createdBefore must be a valid Date"),i!==void 0&&(0,O.default)(Array.isArray(i)&&i.length>0&&i.every(s=>typeof s=="string"),"ids must be a non-empty array of strings"),[n??null,o??null,a!==void 0?JSON.stringify(a):null,r??null,i??null]}async redrive(t,n={}){D(t);let{limit:o=1e3}=n,a=this.#le(n);(0,O.default)(Number.isInteger(o)&&o>=1,"limit must be an integer >= 1");let r=this.assertDb(n),{table:i}=await this.getQueueCache(t);if(this.config.noMultiMutationCte)return this.ensureTransaction(r,async c=>{let{rows:u}=await c.executeSql(As(this.config.schema,i),[t,...a,o]);if(u.length===0)return 0;let d=u.map(T=>T.id),_=u.map(T=>T.new_id),{rows:m}=await c.executeSql(Cs(this.config.schema,i),[d,a[0],_,t]),b=new Set(m.map(T=>T.id)),E=d.filter((T,y)=>b.has(_[y])),p=d.filter((T,y)=>!b.has(_[y]));return E.length&&await c.executeSql(io(this.config.schema,i).text,[E.map(()=>t),E]),p.length&&await c.executeSql(hs(this.config.schema,i),[p,a[0],t]),E.length});let s=ys(this.config.schema,i),l=await r.executeSql(s,[t,...a,o]);return Number(l.rows[0].moved)}async previewRedrive(t,n={}){D(t);let o=V("previewRedrive",n.limit),a=this.#le(n),r=this.assertDb(n),{table:i}=await this.getQueueCache(t),s=Ls(this.config.schema,i),{rows:l}=await r.executeSql(s,[t,...a,o]),c=new Map,u=0;for(let _ of l)_.destination===null?u++:c.set(_.destination,(c.get(_.destination)??0)+1);let d=[...c].map(([_,m])=>({name:_,count:m}));return d.sort((_,m)=>m.count-_.count||_.name.localeCompare(m.name)),{total:l.length,destinations:d,unroutable:u}}async cancel(t,n,o={}){D(t);let a=this.assertDb(o),{ids:r,attempts:i}=this.mapAttemptArg(n,"cancel"),s=i??this.#x(o,r);return this.#c.settle("cancel",t,r,async()=>{let{table:l}=await this.getQueueCache(t),c=Wi(this.config.schema,l,!!s),u=await a.executeSql(c,s?[t,r,se(r,s)]:[t,r]),d=this.mapCommandResponse(r,u);return this.#U(o,d),d})}async resume(t,n,o={}){D(t);let a=this.assertDb(o),r=this.mapCompletionIdArg(n,"resume"),{table:i}=await this.getQueueCache(t),s=Bi(this.config.schema,i),l=await a.executeSql(s,[t,r]);return await this.#ue(o,t,l,!1),this.mapCommandResponse(r,l)}async#ue(t,n,o,a){let r=Number(o?.rows?.[0]?.retained??0);if(r>0&&!t.db)try{await this.db.executeSql(nt(this.config.schema),[n,r,a?r:0])}catch(i){this.emit(Z.error,i)}}async restore(t,n,o={}){D(t);let a=this.assertDb(o),r=this.mapCompletionIdArg(n,"restore"),{table:i}=await this.getQueueCache(t),s=Pi(this.config.schema,i);await a.executeSql(s,[t,r])}async retry(t,n,o={}){D(t);let a=o.db||this.db,r=this.mapCompletionIdArg(n,"retry"),{table:i}=await this.getQueueCache(t),s=Us(this.config.schema,i),l=await a.executeSql(s,[t,r]);return this.mapCommandResponse(r,l)}async touch(t,n,o={}){D(t);let a=this.assertDb(o),{ids:r,attempts:i}=this.mapAttemptArg(n,"touch"),{table:s}=await this.getQueueCache(t),l=is(this.config.schema,s,!!i),c=await a.executeSql(l,i?[t,r,se(r,i)]:[t,r]);return this.mapCommandResponse(r,c)}async createQueue(t,n={}){t=t||n.name,D(t);let o=n.policy||R.standard;(0,O.default)(o in R,`${o} is not a valid queue policy`),Co(n),n.deadLetter&&(D(n.deadLetter),(0,O.notStrictEqual)(t,n.deadLetter,"deadLetter cannot be itself"),await this.getQueueCache(n.deadLetter));let a=Hr(this.config.schema,t,{...n,policy:o},this.config.noAdvisoryLocks);await this.db.executeSql(a),await this.#te(t)}async getBlockedKeys(t,n={}){D(t);let o=V("getBlockedKeys",n.limit),{after:a}=n;be("getBlockedKeys",a);let{table:r,policy:i}=await this.getQueueCache(t);if(i!==R.key_strict_fifo)throw new Error(`getBlockedKeys is only available for ${R.key_strict_fifo} queues`);let s=ol(this.config.schema,r,a!==void 0),{rows:l}=await this.db.executeSql(s,a!==void 0?[t,a,o]:[t,o]);return l.map(c=>c.singletonKey)}async getQueues(t,n,o){if(t=Array.isArray(t)?t:typeof t=="string"?[t]:void 0,t)for(let i of t)D(i);let a=ni(this.config.schema,t,n,o),{rows:r}=await this.db.executeSql(a.text,a.values);if(this.config.backend==="cockroachdb")for(let i of r)for(let s of J_)i[s]!==void 0&&i[s]!==null&&(i[s]=Number(i[s]));for(let i of r)i.waitBins=on(i.waitBins),i.runBins=on(i.runBins);return r}async updateQueue(t,n={}){if(D(t),(0,O.default)(Object.keys(n).length>0,"no properties found to update"),"policy"in n)throw new Error("queue policy cannot be changed after creation");if("partition"in n)throw new Error("queue partitioning cannot be changed after creation");Co(n);let{deadLetter:o}=n;o!=null&&(D(o),(0,O.notStrictEqual)(t,o,"deadLetter cannot be itself"));let a=Vr(this.config.schema);await this.db.executeSql(a,[t,n]),await this.#te(t)}async pauseQueue(t){D(t);let{rows:n}=await this.db.executeSql(Zr(this.config.schema),[t]);if(!n.length)throw Object.assign(new Error(`Queue ${t} does not exist`),{code:dt})}async resumeQueue(t){D(t);let{rows:n}=await this.db.executeSql(ei(this.config.schema),[t]);if(!n.length)throw Object.assign(new Error(`Queue ${t} does not exist`),{code:dt});this.#C(n[0].notify)&&await this.db.executeSql(In(this.config.schema,t)),this.notifyQueue(t)}async getQueue(t){return(await this.getQueues([t]))[0]||null}async deleteQueue(t){D(t);let n;try{n=await this.getQueueCache(t)}catch{return}if(!n.partition){let{rows:[a]}=await this.db.executeSql(Xr(this.config.schema),[t]);if(a)throw new Error(a.kind==="queue"?`Queue ${t} was not deleted: queue ${a.name} uses it as its dead letter queue`:`Queue ${t} was not deleted: jobs in queue ${a.name} name it as their dead letter queue`);await this.#v(t,r=>lo(this.config.schema,n.table,t,r))}let o=Wr(this.config.schema,t,this.config.noAdvisoryLocks,!this.config.noTablePartitioning);for(let a=1;;a++)try{await this.db.executeSql(o);break}catch(r){if(r?.code!==he.lockNotAvailable)throw r;if(a===q_)throw new Error(`Queue ${t} was not deleted: its tables stayed locked through ${a} tries`,{cause:r});await F(Math.min(25*2**(a-1),F_)*(.5+Math.random()/2))}this.#z(t)}async#v(t,n){let o=this.config.__test__walk_batch_size,a,r=0,i=0;try{for(;;){let{rows:s}=await this.db.executeSql(n({after:a,batchSize:o,backend:this.config.backend}));if(r+=Number(s[0].deleted),i+=Number(s[0].deletedRetained),!s[0].walkCursor)return r;a=s[0].walkCursor}}finally{if(r)try{await this.db.executeSql(nt(this.config.schema),[t,i,r])}catch(s){this.emit(Z.error,s)}}}async deleteQueuedJobs(t){D(t);let{table:n}=await this.getQueueCache(t);return this.#v(t,o=>Is(this.config.schema,n,t,o))}async deleteStoredJobs(t){D(t);let{table:n}=await this.getQueueCache(t);return this.#v(t,o=>Ds(this.config.schema,n,t,o))}async deleteAllJobs(t){if(!t){let a=Kn(this.config.schema,pe);return await this.db.executeSql(a),await this.db.executeSql(Vn(this.config.schema)),null}D(t);let{table:n,partition:o}=await this.getQueueCache(t);if(o){let a=Kn(this.config.schema,n);return await this.db.executeSql(a),await this.db.executeSql(Vn(this.config.schema,!0),[t]),null}return this.#v(t,a=>lo(this.config.schema,n,t,a))}async getQueueStats(t,n={}){D(t),(0,O.default)(n.percentiles===void 0||Array.isArray(n.percentiles)&&n.percentiles.length>0&&n.percentiles.every(m=>typeof m=="number"&&m>=1&&m<=100),"getQueueStats: percentiles must be a non-empty array of percents from 1 to 100, such as [50, 95]");let o=n.percentiles&&[...new Set(n.percentiles)],a=this.config.backend==="cockroachdb",r=(m,b=!1)=>{let E={name:t,deferredCount:0,queuedCount:0,readyCount:0,activeCount:0,failedCount:0,totalCount:0,completedDelta:null,failedDelta:null,createdDelta:null,deltaSeconds:null,deltaOn:null,waitBins:null,runBins:null,readyOldestSeconds:null,capturedOn:m?.capturedOn??new Date(this.config.clock.now())};for(let p of b?[...fc,...z_]:fc){let T=m?.[p];T!=null&&(E[p]=a?Number(T):T)}return b&&m?.deltaOn!=null&&(E.deltaOn=m.deltaOn),b&&(E.waitBins=on(m?.waitBins),E.runBins=on(m?.runBins),m?.readyOldestSeconds!=null&&(E.readyOldestSeconds=Number(m.readyOldestSeconds))),o&&(E.percentiles=o.map(p=>({p,waitSeconds:Yt(E.waitBins,p),runSeconds:Yt(E.runBins,p)}))),E};if(this.config.persistQueueStats){await this.getQueueCache(t);let{from:m=null,to:b=null,limit:E=1e3,bucketSeconds:p,maxDataPoints:T,aggregate:y="max"}=n;if((0,O.default)(Number.isInteger(E)&&E>=1&&E<=1e5,"getQueueStats: limit must be an integer between 1 and 100000"),p!==void 0||T!==void 0){(0,O.default)(y==="max"||y==="min"||y==="avg","getQueueStats: aggregate must be 'max', 'min', or 'avg'");let C=p!==void 0?"bucket":"auto",h=p??T;(0,O.default)(Number.isInteger(h)&&h>=1,`getQueueStats: ${C==="bucket"?"bucketSeconds":"maxDataPoints"} must be a positive integer`);let L=Oi(this.config.schema,y,C),{rows:w}=await this.db.executeSql(L,[t,m,b,E,h]);return w.map(A=>r(A,!0))}let f=gi(this.config.schema),{rows:S}=await this.db.executeSql(f,[t,m,b,E]);return S.map(C=>r(C,!0))}let i=Ri(this.config.schema),{rows:s}=await this.db.executeSql(i,[t]),l=s.at(0);if(!l)throw new Error(`Queue ${t} does not exist`);let c=(n.force?V_:Math.max(K_,this.config.monitorIntervalSeconds??0,this.config.superviseIntervalSeconds??0))*1e3,u=l.cacheAgeMs==null?1/0:Number(l.cacheAgeMs);if(l.monitorBackoff===!0&&l.capturedOn!=null)return[r(l)];if(u<=c)return[r(l)];let d=Gs(this.config.schema,l.table,t,{noAdvisoryLocks:this.config.noAdvisoryLocks,firstCapture:l.capturedOn==null}),{rows:_}=await this.db.executeSql(d);return[r(_.at(0)??l)]}async getJobById(t,n,o={}){D(t);let a=this.assertDb(o),{table:r}=await this.getQueueCache(t),i=Vs(this.config.schema,r),s=await a.executeSql(i,[t,n]);return s?.rows?.length===1?this.#Z(s.rows)[0]:null}async findJobs(t,n={}){D(t);let{id:o,key:a,data:r,queued:i=!1,after:s}=n,l=V("findJobs",n.limit);be("findJobs",s,!0);let c=this.assertDb(n),{table:u}=await this.getQueueCache(t),d=Ks(this.config.schema,u,{byId:o!==void 0,byKey:a!==void 0,byData:r!==void 0,queued:i,after:s!==void 0}),_=[t];if(o!==void 0&&_.push(o),a!==void 0&&_.push(a),r!==void 0&&_.push(JSON.stringify(r)),s!==void 0){let{rows:[b]}=await c.executeSql(nl(this.config.schema,u),[t,s]);(0,O.default)(b,"findJobs: after names a row that no longer exists"),_.push(b.createdOn,s)}_.push(l);let m=await c.executeSql(d,_);return this.#Z(m?.rows||[])}#Z(t){if(this.config.backend!=="cockroachdb")return t;for(let n of t)for(let o of Q_)n[o]!==void 0&&n[o]!==null&&(n[o]=Number(n[o]));return t}async getDependencies(t,n,o={}){D(t);let a=V("getDependencies",o.limit),{after:r}=o;qe("getDependencies",r,["name","id"],"id");let i=this.assertDb(o),s=el(this.config.schema,r!==void 0),{rows:l}=await i.executeSql(s,r?[t,n,r.name,r.id,a]:[t,n,a]);return l.map(c=>({name:c.parentName,id:c.parentId}))}async getDependents(t,n,o={}){D(t);let a=V("getDependents",o.limit),{after:r}=o;qe("getDependents",r,["name","id"],"id");let i=this.assertDb(o),s=tl(this.config.schema,r!==void 0),{rows:l}=await i.executeSql(s,r?[t,n,r.name,r.id,a]:[t,n,a]);return l.map(c=>({name:c.childName,id:c.childId}))}assertDb(t){return t.db?t.db:(this.db._pgbdb&&(0,O.default)(this.db.opened,"Database not opened. Call start() before using pg-boss, or again after stop()."),this.db)}},$c=ea;var Rc=g(yc(),1),gc=g(Cc(),1);var Ne={error:"error",warning:"warning"},Te={SLOW_QUERY:{seconds:30,message:"Warning: slow query. Your queues and/or database server should be reviewed"},LARGE_QUEUE:{size:1e4,message:"Warning: large queue backlog"},PAUSED_QUEUE:{message:"Warning: paused queue holds jobs"},XMIN_HORIZON:{message:"Warning: the database transaction horizon is pinned, so completed jobs cannot be cleaned up"},AUTOVACUUM_DISABLED:{message:"Warning: autovacuum is disabled, so nothing is reclaiming completed jobs"},MONITOR_BACKOFF:{message:"Warning: queue monitoring spent long enough scanning the job table to risk holding back autovacuum, so the next stats refresh is deferred"}},om=3600*1e3,ce={SLOW_QUERY:"slow_query",QUEUE_BACKLOG:"queue_backlog",QUEUE_PAUSED:"queue_paused",INDEX_BLOAT:"index_bloat",XMIN_HORIZON:"xmin_horizon",AUTOVACUUM_DISABLED:"autovacuum_disabled",MONITOR_BACKOFF:"monitor_backoff"},ta={backends:"a backend holding an open transaction",slots:"a replication slot",slotsCatalog:"a replication slot (catalog xmin)",standbys:"a standby with hot_standby_feedback enabled",prepared:"a prepared transaction"};function hc(e){return e==="pgboss"||!!e?.startsWith("pgboss:")}function Oc(e,t){return e?e===t?!0:hc(e)&&hc(t):!1}function Lc(e,t){let n=e==="backends"?t.backendHolder:null;if(!n)return ta[e];let o=n.applicationName||null,a=[o&&`application_name '${o}'`,n.userName&&`role ${n.userName}`,`pid ${n.pid}`].filter(Boolean).join(", "),r=n.xactSeconds===null||n.xactSeconds===void 0?"for an unreadable length of time":`for ${n.xactSeconds}s`;return`${o?o===t.selfApplicationName?"this application's own connection":Oc(o,t.selfApplicationName)?"another pg-boss instance's connection":"another application":"a backend with no application_name"} (${a}) has held a transaction open ${r}`}var am="25001",na=class extends gc.default{#a;#t;#n;#i;#r;#e;#u;#l;#s;#d=null;#m=new Set;#o=new Map;#_=0;#b=!1;#p=!1;#c=new Map;#T=null;#f=0;events=Ne;constructor(t,n,o){super(),this.#r=t,this.#e=o,this.#u=n,this.#a=!0,this.#t=!1,this.#l=o.warningSlowQuerySeconds||Te.SLOW_QUERY.seconds,this.#s=o.warningQueueSize||Te.LARGE_QUEUE.size}get maintaining(){return!!this.#n}async start(){this.#a&&(this.#t=!1,this.#e.supervise&&(this.#i=new ae(this.#e.clock,this.#e.superviseIntervalSeconds,()=>this.#S()),this.#i.start()),this.#a=!1)}async stop(){if(!this.#a)for(this.#t=!0,this.#i&&this.#i.stop(),this.#a=!0;this.#n;)await F(10)}get#N(){return{emitter:this,db:this.#r,schema:this.#e.schema,persistWarnings:this.#e.persistWarnings,warningEvent:Ne.warning,errorEvent:Ne.error}}async#E(t){typeof t=="string"&&(t={text:t,values:[]});let n=Date.now(),o=Ae(await this.#r.executeSql(t.text,t.values)),a=(Date.now()-n)/1e3;return(a>this.#l||this.#e.__test__warn_slow_query)&&await z(this.#N,ce.SLOW_QUERY,Te.SLOW_QUERY.message,{elapsed:a,sql:t.text,values:t.values}),o}async#S(){if(!(this.#a||this.#n)){this.#n=!0;try{if(this.#e.__test__throw_maint)throw new Error(this.#e.__test__throw_maint);this.#e.__test__delay_maint_ms&&await F(this.#e.__test__delay_maint_ms);let t=await this.#u.getQueues();!this.#a&&await this.#R(t,void 0,()=>this.#i?.anchor())}catch(t){this.emit(Ne.error,t)}finally{this.#n=!1}}}async#h(){if(!this.#e.persistWarnings||!this.#e.warningRetentionDays)return;let t=$i(this.#e.schema,this.#e.warningRetentionDays);await this.#E(t)}async#A(){try{await this.#E(Dr(this.#e.schema,pr)),await this.#E($r(this.#e.schema,br))}catch(t){this.emit(Ne.error,t)}}async#q(){let t=to(this.#e.schema);await this.#E(t)}async#F(){if(!this.#e.persistQueueStats||!this.#e.queueStatRetentionDays)return;let{schema:t,queueStatRetentionDays:n}=this.#e;if(this.#e.noTablePartitioning){let o=this.#e.__test__walk_batch_size;await this.#y(a=>hi(t,n,{after:a,batchSize:o}))}else await this.#E(Ci(t,n))}async supervise(t,n){for(;this.#n;)await F(10);if(!this.#t){this.#n=!0;try{await this.#R(t,n)}finally{this.#n=!1}}}async#R(t,n,o){let a;Array.isArray(t)?a=t:a=await this.#u.getQueues(t),this.#e.persistQueueStats&&!this.#e.noTablePartitioning&&!this.#t&&await this.#q();let r=a.reduce((i,s)=>{let{table:l}=s;return i[l]=i[l]||{table:l,queues:[]},i[l].queues.push(s),i},{});for(let i of Object.values(r)){if(this.#t)return;let{table:s,queues:l}=i,c=l.map(u=>u.name);for(;c.length;){if(this.#t)return;let u=c.splice(0,100);await this.#M(s,u),await this.#H(s,u)}}o?.(),!this.#t&&(await this.#W(),await this.#I(),await this.#h(),await this.#F(),await this.#A(),await this.#j(Object.keys(r),n))}async#M(t,n){if(this.#t)return;let o=Br(this.#e.schema,n,this.#e.monitorIntervalSeconds,zn(this.#e.backend,this.#e.noSkipLocked)),{rows:a}=await this.#E(o);if(!this.#t&&a.length){let r=a.map(c=>c.name),i=a[0].refreshStats!==!1,s=new Map;if(i){let c=Math.max(this.#e.monitorIntervalSeconds,this.#e.superviseIntervalSeconds),u=Ys(this.#e.schema,t,r,this.#e.noAdvisoryLocks,this.#e.persistQueueStats,{resetMax:vs(c)}),d=Date.now(),{rows:_}=await this.#E(u);for(let E of _)s.set(E.name,Number(E.queuedCount));let m=_.reduce((E,p)=>Math.max(E,Number(p.pinSeconds)||0),0);if(_.length&&(this.#f+=m||(Date.now()-d)/1e3),this.#e.persistQueueStats&&_.length){let E=_.map(y=>y.name),p=Li(this.#e.schema,E,this.#e.noAdvisoryLocks);await this.#E(p);let T=_.filter(y=>y.trueUp).map(y=>y.name);if(T.length&&!this.#t){let y=Date.now(),f=Xs(this.#e.schema,t,T,this.#e.noAdvisoryLocks),{rows:[S]}=await this.#E(f);S&&(this.#f+=Number(S.pinSeconds)||(Date.now()-y)/1e3)}}if(this.#t)return;let b=_.map(E=>({row:E,threshold:Number(E.warningQueueSize)||this.#s})).filter(({row:E,threshold:p})=>Number(E.queuedCount)>p);for(let{row:E,threshold:p}of b)await z(this.#N,ce.QUEUE_BACKLOG,`${Te.LARGE_QUEUE.message}: queue "${E.name}" has ${Number(E.queuedCount)} jobs in the created or retry state, over its warning threshold of ${p}. Your queue should be reviewed`,E)}if(this.#t||(await this.#g(a,s),this.#t))return;let l=this.#e.__test__expiry_batch_size??ke;if(await this.#O(l,()=>this.#e.noMultiMutationCte?this.#u.failJobsByTimeoutDistributed(t,r,l):this.#$(os(this.#e.schema,t,r,this.#e.noAdvisoryLocks,l))),this.#t)return;await this.#O(l,()=>this.#e.noMultiMutationCte?this.#u.failJobsByHeartbeatDistributed(t,r,l):this.#$(as(this.#e.schema,t,r,this.#e.noAdvisoryLocks,l)))}}async#g(t,n){let o=this.#e.clock.now();for(let a of t){if(this.#t)return;if(a.pausedOn===null){this.#o.delete(a.name);continue}let r=new Date(a.pausedOn),i=n.get(a.name)??Number(a.queuedCount),s=this.#o.get(a.name);i&&(s&&s.pausedOn===r.getTime()&&o-s.at<om||(this.#o.set(a.name,{pausedOn:r.getTime(),at:o}),await z(this.#N,ce.QUEUE_PAUSED,`${Te.PAUSED_QUEUE.message}: queue "${a.name}" has been paused since ${r.toISOString()} and has ${i} jobs in the created or retry state. Fetches return none of them until resumeQueue() is called`,{name:a.name,pausedOn:r,queuedCount:i})))}}async#O(t,n){for(;!this.#t;)if(await n()<t)return}async#$(t){let{rows:n}=await this.#E(t);return Number(n.find(o=>o.expiryPicked!==void 0)?.expiryPicked??0)}async#H(t,n){if(this.#t)return;let o=zn(this.#e.backend,this.#e.noSkipLocked),a=Yr(this.#e.schema,n,this.#e.maintenanceIntervalSeconds,o),{rows:r}=await this.#E(a),i=r.map(c=>c.name),s=r[0]?.claimedOn,l=0;try{for(;l<i.length&&await this.#X(t,i[l]);)l++}finally{if(l<i.length)try{await this.#E(Gr(this.#e.schema,i.slice(l),s,o))}catch(c){this.emit(Ne.error,c)}}}async#X(t,n){if(this.#t)return!1;let{schema:o,noAdvisoryLocks:a,backend:r}=this.#e,i=this.#e.__test__walk_batch_size,{rows:[{time:s}]}=await this.#E(Lt(o)),l=Number(s)-co*1e3,c={retained:0,deleted:0,deletedRetained:0},u=!1;try{u=await this.#y(m=>Os(o,t,n,{after:m,batchSize:i,backend:r,noAdvisoryLocks:a,retainedBefore:l}),c)}finally{if(!u&&c.deleted)try{await this.#E({text:nt(o),values:[n,c.deletedRetained,c.deleted]})}catch(m){this.emit(Ne.error,m)}}u&&await this.#E({text:js(o,t),values:[n,c.retained,l]});let d=await this.#y(m=>po(o,t,n,"child",{after:m,batchSize:i,backend:r,noAdvisoryLocks:a})),_=await this.#y(m=>po(o,t,n,"parent",{after:m,batchSize:i,backend:r,noAdvisoryLocks:a}));return u&&d&&_}async#y(t,n){let o;for(;!this.#t;){let{rows:a}=await this.#E(t(o)),r=a.find(i=>i.walkCursor!==void 0);if((0,Rc.default)(r,"maintenance batch returned no result row: a custom db must return the rows of every statement in a multi-statement query"),n&&(n.retained+=Number(r.retained??0),n.deleted+=Number(r.deleted??0),n.deletedRetained+=Number(r.deletedRetained??0)),!r.walkCursor)return!0;o=r.walkCursor}return!1}async#W(){let t=this.#e.__test__monitor_stats_seconds??this.#f;if(this.#f=0,!t||this.#e.monitorVacuum===!1||this.#e.noMonitorVacuum)return;let{rows:n}=await this.#E(Pr(this.#e.schema,t)),o=n.at(0);o&&await z(this.#N,ce.MONITOR_BACKOFF,`${Te.MONITOR_BACKOFF.message}: ${t.toFixed(1)}s of aggregate against an autovacuum_naptime of ${Number(o.naptimeSeconds)}s. Shrink the job table (retention, deleteAfterSeconds) or partition its busiest queues.`,{elapsedSeconds:t,naptimeSeconds:Number(o.naptimeSeconds),backoffSeconds:Number(o.backoffSeconds),backoffUntil:o.backoffUntil})}async#I(){if(this.#t||this.#e.monitorVacuum===!1||this.#e.noMonitorVacuum)return;let{rows:t}=await this.#E(Ol(this.#e.schema));if(this.#t)return;let n=[],o=[],a=!1,r=!1,i=new Set(t.map(s=>s.name));for(let s of this.#c.keys())i.has(s)||this.#c.delete(s);for(let s of t){let l=s.name,c=Number(s.liveTuples),u=Number(s.deadTuples),d=Number(s.threshold)+Number(s.scaleFactor)*c,_=s.autovacuumEnabled===!1,m=s.lastVacuum==null?0:Number(s.lastVacuum);if(u<=d){this.#c.delete(l);continue}_?r=!0:a=!0;let b=this.#c.get(l);if(this.#c.set(l,{deadTuples:u,lastVacuum:m}),!b)continue;let E={name:l,liveTuples:c,deadTuples:u,budget:d,vacuumAgeSeconds:s.vacuumAgeSeconds===null?null:Number(s.vacuumAgeSeconds),lastVacuum:m};_?m===b.lastVacuum&&u>b.deadTuples&&o.push(E):m>b.lastVacuum&&u>=b.deadTuples&&n.push(E)}a||(this.#b=!1),r||(this.#p=!1),await this.#B(o),await this.#D(n)}async#B(t){if(!t.length||this.#p||this.#t)return;this.#p=!0;let n=t.reduce((a,r)=>r.deadTuples>a.deadTuples?r:a),o=n.vacuumAgeSeconds===null?"has never been vacuumed":`was last vacuumed ${n.vacuumAgeSeconds}s ago`;await z(this.#N,ce.AUTOVACUUM_DISABLED,`${Te.AUTOVACUUM_DISABLED.message}: ${n.name} has autovacuum_enabled = false, holds ${n.deadTuples} dead rows and is still growing, and ${o} (Postgres would vacuum this table at ${Math.round(n.budget)})`,{table:n.name,tables:t.map(a=>a.name),liveTuples:n.liveTuples,deadTuples:n.deadTuples,budget:Math.round(n.budget),vacuumAgeSeconds:n.vacuumAgeSeconds})}async#D(t){if(!t.length||this.#b||this.#t)return;let n=new Date(Math.max(...t.map(u=>u.lastVacuum))),o=await this.#Y(n);if(!o||this.#t)return;let a=this.#P(o.row);if(!a)return;this.#b=!0;let r=t.reduce((u,d)=>d.deadTuples>u.deadTuples?d:u),i=Number(o.row.oldestTransactionSeconds),s=a.source==="backends"?o.row.backendHolder??null:null,l=Number(o.row.opaqueBackends)||0,c=l&&!s?` ${l} backend(s) could not be inspected by this role; GRANT pg_read_all_stats to name them.`:"";await z(this.#N,ce.XMIN_HORIZON,`${Te.XMIN_HORIZON.message}: ${Lc(a.source,o.row)}, holding it ${a.age} transactions back. ${r.name} has ${r.deadTuples} dead rows that a vacuum ${r.vacuumAgeSeconds}s ago could not reclaim (Postgres vacuums this table at ${Math.round(r.budget)}).${c}`,{source:a.source,holder:Lc(a.source,o.row),holderClass:ta[a.source],holderPid:s?.pid??null,holderApplicationName:s?.applicationName??null,holderUserName:s?.userName??null,holderState:s?.state??null,holderTransactionSeconds:s?.xactSeconds??null,self:s?Oc(s.applicationName||null,o.row.selfApplicationName):null,opaqueBackends:l,transactions:a.age,table:r.name,liveTuples:r.liveTuples,deadTuples:r.deadTuples,budget:Math.round(r.budget),vacuumAgeSeconds:r.vacuumAgeSeconds,tables:t.map(u=>u.name),oldestTransactionSeconds:Number.isFinite(i)?i:null,unreadableSources:o.unreadable})}#P(t){let n=null;for(let o of Object.keys(ta)){let a=t[o],r=a==null?NaN:Number(a);Number.isFinite(r)&&(!n||r>n.age)&&(n={source:o,age:r})}return n}async#Y(t){let n=this.#T??Ut;if(!n.length)return null;try{let{rows:o}=await this.#E(To(t,n)),a=Ut.filter(r=>!n.includes(r));return{row:o[0]??{},unreadable:a}}catch(o){let a=await this.#G(n,t);return this.#T=a,a.length||await z(this.#N,ce.XMIN_HORIZON,"Unable to read the transaction horizon; the xmin_horizon check is disabled for this instance.",{type:ce.XMIN_HORIZON,instance:this.#u.instanceId,error:o?.message}),null}}async#G(t,n){let o=[];for(let a of t)try{await this.#E(To(n,[a])),o.push(a)}catch{}return o}async#L(t){return Ae(await this.#r.executeSql(t))}#w(t){let n=t&&"reindex"in t?t.reindex:this.#e.reindex;return n===!1?null:n===!0||n===void 0?{}:n}async#j(t,n){if(this.#t||this.#e.noReindex)return;let o=this.#w(n),a=!!o?.force,r=o!==null&&!this.#d;if(!a)if(r){let _=Kr(this.#e.schema,this.#e.reindexIntervalSeconds),{rows:m}=await this.#E(_);if(!m.length)return}else{if(this.#e.clock.now()<this.#_)return;this.#_=this.#e.clock.now()+this.#e.reindexIntervalSeconds*1e3}if(this.#t)return;let i=t.length?t:void 0,s=jt(this.#e.schema,i,o??void 0),{rows:l}=await this.#E(s),c=[];if(r){let _=o.maxIndexBytes??Je.maxIndexBytes;c=(a?(await this.#E(bo(this.#e.schema,i))).rows:l).filter(b=>b.owned&&Number(b.bytes)<=_),c.length&&await this.#Q(i)}let u=new Set,d=new Map;for(let _ of c){if(this.#t)return;try{await this.#L($o(this.#e.schema,_.name)),u.add(_.name)}catch(m){if(m?.code===am){this.#d=m.message,d.set(_.name,this.#d);break}d.set(_.name,m.message)}}await this.#J(l,u,d,r)}async#Q(t){try{let{rows:n}=await this.#E(No(this.#e.schema,t,this.#e.noIndexProgressView));for(let o of n){if(this.#t)return;await this.#L(So(this.#e.schema,o.name))}}catch(n){this.emit(Ne.error,n)}}async#J(t,n,o,a){let r=new Set;for(let i of t){if(n.has(i.name)||(r.add(i.name),this.#m.has(i.name)))continue;let s=o.get(i.name)??(i.owned?this.#d??(a?"the index is larger than maxIndexBytes":"automatic reindexing is disabled"):"the connected role does not own the index");await z(this.#N,ce.INDEX_BLOAT,`Warning: index "${i.name}" is bloated (${Math.round(Number(i.bytes)/1024/1024)} MB across ${i.pages} pages for ~${i.entries} live entries) and was not rebuilt: ${s}. See getReindexCommands()`,i)}this.#m=r}async getReindexCommands(t){if(this.#e.noReindex)return[];let n=this.#e.schema,o=t?.force?bo(n):jt(n,void 0,t),{rows:a}=await this.#E(o),r=t?.maxIndexBytes===void 0?a:a.filter(s=>Number(s.bytes)<=t.maxIndexBytes);if(!r.length)return[];let{rows:i}=await this.#E(No(n,void 0,this.#e.noIndexProgressView,!0));return Il(n,r,i)}},Ic=na;var xc=g(wc(),1),kc=g(Uc(),1);var de={error:"error",bam:"bam"},rm=1e3,oa=class extends kc.default{#a;#t;#n;#i;#r;#e;events=de;constructor(t,n){super(),this.#r=t,this.#e=n,this.#a=!0,this.#t=!1}get working(){return this.#t}async start(){this.#a&&(this.#a=!1,this.#n=new ae(this.#e.clock,this.#e.bamIntervalSeconds,()=>this.#d()),setImmediate(()=>this.#d()),this.#n.start())}async stop(t){if(this.#a)return;this.#a=!0,this.#n.stop(),this.#n=void 0;let n=!1;t?.then(()=>{n=!0});let o=0;for(;this.#t;){let a=this.#i;n&&a&&(a.stopped=!0,!a.ended&&a.ending!=="wait"&&Date.now()-o>=rm&&(o=Date.now(),await this.#u(a))),await F(10)}}async#u(t){if(t.ending==="abandon"||t.ending==="drop"){t.abort.abort(),t.ended=!0;return}t.abort.abort();try{let{rows:n}=await this.#r.executeSql(cl(t.id));n.some(o=>o.cancelled)&&(t.ended=!0)}catch(n){t.ending="wait",this.emit(de.error,n)}}async#l(t,n){t.stopped&&this.#s(t);let o=this.#e.backend==="cockroachdb";this.#r instanceof st?o?t.ending="drop":t.ending=!this.#e.noIndexProgressView&&ul(n)?"abandon":"cancel":t.ending=o?"wait":"cancel";let a=o?n:`${fo(t.id)}
${n}`;try{let r=this.#r instanceof st?await this.#r.executeSql(a,void 0,t.ending==="cancel"?{retire:t.abort.signal}:{signal:t.abort.signal}):await this.#r.executeSql(a);return t.ending="wait",r}catch(r){throw t.abort.signal.aborted&&r===t.abort.signal.reason&&this.#s(t),r}}#s(t){throw t.ending="wait",t.ended=!0,new Error("stop() ended the command before it ran")}async#d(){if(!(this.#a||this.#t||!this.#e.migrate)){this.#t=!0;try{if(this.#e.__test__throw_bam)throw new Error(this.#e.__test__throw_bam);this.#e.__test__delay_bam_ms&&await F(this.#e.__test__delay_bam_ms);let t=Jr(this.#e.schema,this.#e.bamIntervalSeconds),{rows:n}=await this.#r.executeSql(t);this.#n?.anchor(),n.length===1&&await this.#m()}catch(t){this.emit(de.error,t)}finally{this.#t=!1}}}async#m(){let t=!1;for(;!this.#a&&await this.#o(t);)t=!0}async#o(t){let n=await this.#_(t);if(!n)return!1;if(this.#e.__test__delay_bam_claim_ms&&await F(this.#e.__test__delay_bam_claim_ms),this.#a){try{await this.#b(n)}catch(r){this.emit(de.error,r)}return!1}let o={id:n.id,stopped:!1,ended:!1,ending:"wait",abort:new AbortController};this.#i=o,this.emit(de.bam,{id:n.id,name:n.name,status:"in_progress",queue:n.queue,table:n.table});let a=!1;try{let r=!1,i=il(this.#e.schema,n.command);if(n.reattempt&&i){let{rows:s}=await this.#r.executeSql(i);s[0]?.invalid?this.#e.noIndexProgressView||await this.#l(o,rl(this.#e.schema,n.command)):s[0]&&(r=!0)}if(!r&&(await this.#l(o,n.command),i)){let{rows:s}=await this.#r.executeSql(i);if(!s[0]||s[0].invalid&&!this.#e.noIndexProgressView){a=!s[0]&&this.#e.backend==="cockroachdb";let l=Dt(n.command);throw new Error(s[0]?`index ${l} is invalid after the build`:`index ${l} does not exist after the build. An earlier build of it may still be running.`)}}await this.#p(n.id),this.emit(de.bam,{id:n.id,name:n.name,status:"completed",queue:n.queue,table:n.table})}catch(r){if(o.ended&&o.ending==="abandon")return!0;try{await this.#c(n.id,r)}catch(i){this.emit(de.error,i)}!o.ended&&!a&&this.emit(de.error,r),this.emit(de.bam,{id:n.id,name:n.name,status:"failed",queue:n.queue,table:n.table,error:String(r)})}finally{this.#i=void 0}return!0}async#_(t){let n=al(this.#e.schema,{useLiveness:!this.#e.noIndexProgressView,pendingOnly:t,noAdvisoryLocks:this.#e.noAdvisoryLocks}),{rows:o}=Ae(await this.#r.executeSql(n));return(0,xc.default)(this.#e.noAdvisoryLocks||o.some(a=>a&&"pg_advisory_xact_lock"in a),"bam claim returned no lock row: a custom db must return the rows of every statement in a multi-statement query"),o.find(a=>a?.claimedStartedOn!==void 0)??null}async#b(t){let n=sl(this.#e.schema,t.id,t.priorStatus,t.priorStartedOn??null,t.claimedStartedOn);await this.#r.executeSql(n)}async#p(t){let n=ll(this.#e.schema,t);await this.#r.executeSql(n)}async#c(t,n){let o=dl(this.#e.schema,t,String(n));await this.#r.executeSql(o)}},vc=oa;var Mc=g(Fc(),1);var aa={error:"error",flow:"flow"},im=100,ra=class extends Mc.default{#a;#t;#n;#i;#r;#e;#u;events=aa;constructor(t,n,o){super(),this.#r=t,this.#e=n,this.#u=o,this.#a=!0,this.#t=!1,this.#n=!1}get working(){return this.#n}async start(){this.#a&&(this.#a=!1,this.#t=!1,this.#u.supervise&&(this.#i=new ae(this.#u.clock,this.#u.flowIntervalSeconds,()=>this.#l()),setImmediate(()=>this.#l()),this.#i.start()))}async stop(){if(!this.#a)for(this.#t=!0,this.#a=!0,this.#i&&(this.#i.stop(),this.#i=void 0);this.#n;)await F(10)}async#l(){if(!(this.#a||this.#n)){this.#n=!0;try{if(this.#u.__test__throw_flow)throw new Error(this.#u.__test__throw_flow);this.#u.__test__delay_flow_ms&&await F(this.#u.__test__delay_flow_ms);let t=zr(this.#u.schema,this.#u.flowIntervalSeconds),{rows:n}=await this.#r.executeSql(t);this.#i?.anchor(),n.length===1&&await this.#s()}catch(t){this.emit(aa.error,t)}finally{this.#n=!1}}}async resolveNow(){for(;this.#n;)await F(10);if(this.#t)return 0;this.#n=!0;try{return await this.#s()}finally{this.#n=!1}}async#s(){let t=await this.#e.getQueues(),n=0,o=t.reduce((a,r)=>(a[r.table]=a[r.table]||{table:r.table,names:[]},a[r.table].names.push(r.name),a),{});for(let a of Object.values(o)){if(this.#t)return n;let{table:r}=a,i=[...a.names];for(;i.length;){if(this.#t)return n;let s=i.splice(0,100),l=0,c=0;do{if(this.#t)return n;c=this.#u.noMultiMutationCte?await this.#e.resolveFlowJobsDistributed(r,s):await this.#d(r,s),n+=c,c>0&&this.emit(aa.flow,{table:r,resolved:c})}while(c>=gt&&++l<im&&!this.#t)}}return n}async#d(t,n){let o=_s(this.#u.schema,t,n),{rows:a}=await this.#r.executeSql(o.text,o.values);return Number(a[0]?.resolved??0)}},Hc=ra;var Bc=g(Wc(),1);var Be={error:"error",warning:"warning"},rn="listen_notify_unavailable",ia=class extends Bc.default{events=Be;#a;#t;#n;#i=null;#r=!0;constructor(t,n,o){super(),this.#a=t,this.#t=n,this.#n=o}get available(){return this.#i!==null}async start(){if(this.#r){if(this.#r=!1,this.#n.noListenNotify){this.emit(Be.warning,{message:`useListenNotify is not supported on the ${this.#n.backend} backend. Continuing with polling only.`,data:{type:rn,backend:this.#n.backend}});return}if(typeof this.#a.listen!="function"){this.emit(Be.warning,{message:"useListenNotify is enabled but the database connection does not support LISTEN/NOTIFY. Continuing with polling only.",data:{type:rn}});return}try{let{rows:t}=await this.#a.executeSql(`SELECT ${Ue(this.#n.schema)} AS channel`),n=t[0].channel;this.#i=await this.#a.listen(n,o=>this.#t.notifyQueue(o),()=>this.#t.forceFetchLnWorkers())}catch(t){await z({emitter:this,db:this.#a,schema:this.#n.schema,persistWarnings:this.#n.persistWarnings,warningEvent:Be.warning,errorEvent:Be.error},rn,"Failed to start LISTEN/NOTIFY listener. Continuing with polling only.",{type:rn,instance:this.#t.instanceId,error:t?.message})}}}async stop(){if(!this.#r&&(this.#r=!0,this.#i)){try{await this.#i.close()}catch(t){this.emit(Be.error,t)}this.#i=null}}},Pc=ia;var cd=g(Gc(),1),dd=g(Jc(),1),un=g(Kc(),1);var sn=g(Zc(),1),ca=g(td(),1),_t=g(od(),1),ld=g(rd(),1),sa=20,sm=2**60,id=e=>e.replace(/\\([0-7]{3})/g,(t,n)=>String.fromCharCode(parseInt(n,8)));function lm(e){let t=[];for(let n of e.split(`
`)){let o=n.indexOf(" - ");if(o<0)continue;let a=n.slice(0,o).split(" "),r=n.slice(o+3).split(" ");a.length<5||r.length<3||t.push({root:id(a[3]),mountPoint:id(a[4]),fsType:r[0],superOptions:r[2].split(",")})}return t}function sd(e,t,n){let o=n;t.root!=="/"&&(o=n===t.root||n.startsWith(t.root+"/")?n.slice(t.root.length):"");let a=e+t.mountPoint,r=o.split("/").filter(Boolean),i=[];for(let s=r.length;s>=0;s--)i.push([a,...r.slice(0,s)].join("/"));return{dirs:i}}async function um(e=""){let t;try{t=await(0,sn.readFile)(e+"/proc/self/cgroup","utf8")}catch{return null}let n=t.split(`
`).filter(Boolean).map(c=>{let[u,d,..._]=c.split(":");return{id:u,controllers:d?d.split(","):[],path:_.join(":")}}),o;try{o=lm(await(0,sn.readFile)(e+"/proc/self/mountinfo","utf8"))}catch{o=n.map(c=>c.controllers.length?{root:"/",mountPoint:"/sys/fs/cgroup/"+c.controllers.join(","),fsType:"cgroup",superOptions:c.controllers}:{root:"/",mountPoint:"/sys/fs/cgroup",fsType:"cgroup2",superOptions:[]})}let a=c=>{let u=n.find(_=>_.controllers.includes(c)),d=o.find(_=>_.fsType==="cgroup"&&_.superOptions.includes(c));return u&&d?sd(e,d,u.path):null},r=a("cpu"),i=a("memory");if(r||i)return{version:1,cpu:r,memory:i};let s=n.find(c=>c.id==="0"&&c.controllers.length===0),l=o.find(c=>c.fsType==="cgroup2");if(s&&l){let c=sd(e,l,s.path);return{version:2,cpu:c,memory:c}}return null}async function $e(e){try{return(await(0,sn.readFile)(e,"utf8")).trim()}catch{return null}}function la(e,t){if(!e)return null;let n=new RegExp(`^${t} (\\d+)$`,"m").exec(e);return n?Number(n[1]):null}async function cm(e){if(!e.cpu)return null;let t=null;for(let n of e.cpu.dirs){let o=null;if(e.version===2){let[a,r]=(await $e(n+"/cpu.max"))?.split(" ")??[];a&&a!=="max"&&Number(r)>0&&(o=Number(a)/Number(r))}else{let a=Number(await $e(n+"/cpu.cfs_quota_us")),r=Number(await $e(n+"/cpu.cfs_period_us"));a>0&&r>0&&(o=a/r)}o!==null&&o>0&&(!t||o<t.value)&&(t={value:o,dir:n})}return t}async function dm(e){if(!e.memory)return null;let t=null;for(let n of e.memory.dirs){let o=await $e(n+(e.version===2?"/memory.max":"/memory.limit_in_bytes"));if(!o||o==="max")continue;let a=Number(o);!(a>0)||a>=sm||(!t||a<t.value)&&(t={value:a,dir:n})}return t}async function Em(e,t){let n=Number(await $e(t+(e.version===2?"/memory.current":"/memory.usage_in_bytes"))??NaN);if(!(n>=0))return null;let o=la(await $e(t+"/memory.stat"),e.version===2?"inactive_file":"total_inactive_file")??0;return Math.max(0,n-o)}function _m(e){let t=0;for(let n of e.split(",")){let o=/^(\d+)(?:-(\d+))?$/.exec(n.trim());if(!o)return null;t+=o[2]===void 0?1:Number(o[2])-Number(o[1])+1}return t>0?t:null}async function mm(e){let t=await $e(e+"/proc/self/status"),n=t&&/^Cpus_allowed_list:\s*(\S+)$/m.exec(t)?.[1];return(n?_m(n):null)??ca.default.availableParallelism()}var Pe=(e,t)=>Math.round(e*10**t)/10**t,ua=class{#a;#t=null;#n=null;#i=null;#r=null;#e=null;#u=null;constructor(t=""){this.#a=t}start(){this.#t=um(this.#a).catch(()=>null);try{this.#n=(0,_t.monitorEventLoopDelay)({resolution:sa}),this.#n.enable()}catch{this.#n=null}this.#r=null,this.#e=null,this.#i=null,this.#u=null}stop(){this.#n?.disable(),this.#n=null}async check(){let t=this.#e===null,n=process.hrtime.bigint(),o=process.cpuUsage(),a=t?0:Number(n-this.#e)/1e3,r=!t&&this.#r&&a>0?(o.user-this.#r.user+(o.system-this.#r.system))/a:null;this.#r=o,this.#e=n;let i=null,s=null;this.#n&&(!t&&this.#n.count>0&&(i=Math.max(0,this.#n.percentile(99)/1e6-sa),s=Math.max(0,this.#n.max/1e6-sa)),this.#n.reset());let l=null;try{let p=_t.performance.eventLoopUtilization();if(p.idle===0&&p.active===0)throw new Error("unsupported");!t&&this.#i&&(l=_t.performance.eventLoopUtilization(p,this.#i).utilization),this.#i=p}catch{}let c=null,u=null;try{let p=ld.default.getHeapStatistics();c=p.used_heap_size,u=p.heap_size_limit}catch{}let d=null;try{d=process.memoryUsage.rss()}catch{}let _=await this.#t,m=_?await cm(_):null,b=_?await dm(_):null,E=await mm(this.#a);return{cgroup:_?.version??null,cpu:r===null?null:Pe(r,3),cpuLimit:Pe(m?Math.min(m.value,E):E,3),cpuThrottled:_&&m?await this.#l(_,m.dir):null,rss:d,heapUsed:c,heapLimit:u,memoryUsed:_&&b?await Em(_,b.dir):null,memoryLimit:b?b.value:ca.default.totalmem(),loopDelay:i===null?null:Pe(i,1),loopDelayMax:s===null?null:Pe(s,1),loopUtilization:l===null?null:Pe(l,3)}}async#l(t,n){let o=await $e(n+"/cpu.stat"),a=la(o,"nr_periods"),r=la(o,"nr_throttled");if(a===null||r===null)return null;let i=this.#u;if(this.#u={dir:n,periods:a,throttled:r},!i||i.dir!==n)return null;let s=a-i.periods;return s>0?Pe((r-i.throttled)/s,3):0}},ud=ua;var ln={error:"error"},pm=["backend","max","useListenNotify","instanceHeartbeatSeconds","supervise","schedule","migrate","createSchema","superviseIntervalSeconds","maintenanceIntervalSeconds","monitorIntervalSeconds","queueCacheIntervalSeconds","bamIntervalSeconds","flowIntervalSeconds","reindex","reindexIntervalSeconds","monitorVacuum","clockMonitorIntervalSeconds","cronMonitorIntervalSeconds","cronWorkerIntervalSeconds","persistWarnings","warningRetentionDays","persistQueueStats","queueStatRetentionDays","warningSlowQuerySeconds","warningQueueSize"],fm=["includeMetadata","ignoreStartAfter","minPriority","maxPriority","localGroupConcurrency","groupConcurrency","heartbeatRefreshSeconds","perJobResults","transactional","transactionTimeoutSeconds","notifyPollingIntervalSeconds","burstWhenReadyExceeds","burstWhenBatchFull"],da=class extends dd.default{id;#a;#t;#n;#i;#r=null;#e=null;#u=new ud;#l;#s=!1;#d=1;events=ln;constructor(t,n,o,a){super(),this.id=t,this.#a=n,this.#t=o,this.#n=a}async start(t=1){if(!(!this.#n.registerInstance||this.#i)){this.#d=t,this.#s=!0,this.#u.start();try{await this.#o()}catch(n){this.emit(ln.error,n)}this.#i=this.#n.clock.setInterval(()=>{this.#_()},this.#n.instanceHeartbeatSeconds*1e3)}}async stop(){if(this.#i){this.#s=!1,this.#n.clock.clearInterval(this.#i),this.#i=void 0,this.#l!==void 0&&(this.#n.clock.clearTimeout(this.#l),this.#l=void 0),await this.#r,this.#u.stop();try{await this.#a.executeSql(Ir(this.#n.schema),[this.id])}catch{}}}async getInstances(t,n){let o=wr(this.#n.schema,n!==void 0),{rows:a}=await this.#a.executeSql(o,n!==void 0?[n,t]:[t]);if(n!==void 0&&a.length===0){let{rows:i}=await this.#a.executeSql(jr(this.#n.schema),[n]);(0,cd.default)(i.length>0,"getInstances: after names a row that no longer exists")}let r=i=>i==null?null:Number(i);return a.map(i=>({...i,pid:Number(i.pid),heartbeatSeconds:Number(i.heartbeatSeconds),poolMax:r(i.poolMax),poolTotal:r(i.poolTotal),poolIdle:r(i.poolIdle),poolWaiting:r(i.poolWaiting),workers:typeof i.workers=="string"?JSON.parse(i.workers):i.workers,metrics:typeof i.metrics=="string"?JSON.parse(i.metrics):i.metrics,config:typeof i.config=="string"?JSON.parse(i.config):i.config,crashRestarts:Number(i.crashRestarts)}))}async#m(){let t=this.#n.clock,n=new Date(t.now()-process.uptime()*1e3),o=[this.id,this.#n.instanceName??null,un.default.hostname(),process.pid,n];await this.#a.executeSql(Ar(this.#n.schema),o);let{rows:a}=await this.#a.executeSql(Cr(this.#n.schema),o),r=a[0]?.recountAt?new Date(a[0].recountAt).getTime():null;r===null||!this.#s||(this.#l=t.setTimeout(()=>{this.#l=void 0,this.#m().catch(i=>this.emit(ln.error,i))},Math.max(1e3,r-t.now()+1e3)))}async#o(){let{rows:t}=await this.#a.executeSql(gr(this.#n.schema),await this.#b());this.#e=t[0]?.startedOn??null,await this.#m(),await this.#a.executeSql(Tr(this.#n.schema,fr),[this.id,this.#n.instanceName??null,un.default.hostname()])}#_(){this.#r||(this.#r=(async()=>{try{this.#e===null?await this.#o():await this.#a.executeSql(Or(this.#n.schema),[...await this.#b(),this.#e])}catch(t){this.emit(ln.error,t)}finally{this.#r=null}})())}async#b(){let t=this.#n,n=typeof this.#a.poolCounts=="function"?this.#a.poolCounts():null;return[this.id,t.instanceName??null,un.default.hostname(),process.pid,Oe.version,process.version,t.instanceHeartbeatSeconds,!!t.supervise,!!t.schedule,!!t.migrate,!!t.persistQueueStats,!!t.persistWarnings,n?.max??null,n?.total??null,n?.idle??null,n?.waiting??null,JSON.stringify(this.#c()),JSON.stringify(await this.#u.check()),JSON.stringify(this.#p())]}#p(){let t={adapter:this.#n.db?"custom":"pg"};for(let n of pm){let o=this.#n[n];o!==void 0&&(t[n]=o)}return this.#d>1&&(t.startAttempt=this.#d),t}#c(){let t=new Map,n=(o,a)=>{if(a===null)return o;let r=new Date(a).toISOString();return o===null||r>o?r:o};for(let o of this.#t.getWipData()){let a=t.get(o.workId);if(!a){a={id:o.workId,queue:o.name,localConcurrency:0,batchSize:o.options.batchSize??1,pollingIntervalSeconds:o.options.pollingIntervalSeconds??null,active:0,lastFetchedOn:null,lastJobEndedOn:null,lastErrorOn:null,options:{}};for(let r of fm){let i=o.options[r];i!==void 0&&(a.options[r]=i)}t.set(o.workId,a)}a.localConcurrency++,a.active+=o.count,a.lastFetchedOn=n(a.lastFetchedOn,o.lastFetchedOn),a.lastJobEndedOn=n(a.lastJobEndedOn,o.lastJobEndedOn),a.lastErrorOn=n(a.lastErrorOn,o.lastErrorOn)}return[...t.values()]}},Ed=da;function mt(e){return{async executeSql(t,n){return{rows:[...(await e.executeQuery({sql:t,parameters:n??[],query:{kind:"RawNode"},queryId:{queryId:"pgboss"}})).rows]}}}}var Ea=Object.freeze({error:"error",warning:"warning",wip:"wip",stopped:"stopped",bam:"bam",flow:"flow"});var Am=30,cn=class extends md.default{#a;#t;#n=null;#i=null;#r=null;#e=null;#u;#l;#s;#d;#m;#o;#_;#b;#p;#c;#T;constructor(t){super(),this.#a=!0;let n=qt(t);this.#l=n;let o=(0,_d.randomUUID)();n.registerInstance&&!n.db&&!n.application_name&&(n.application_name=`pgboss:${o.slice(0,8)}`);let a=this.getDb();if(rt(n.clock)){let m=Nu(a);a=m.db,this.#u=m.idle}this.#s=a,"_pgbdb"in this.#s&&this.#s._pgbdb&&this.#f(this.#s);let r=new Vl(a,n),i=new $c(a,n,o),s=new Ic(a,i,n),l=new rc(a,i,n);i.timekeeper=l;let c=new vc(a,n),u=new Hc(a,i,n);i.navigator=u;let d=new Pc(a,i,n);i.notifier=d;let _=new Ed(o,a,i,n);this.#f(i),this.#f(s),this.#f(l),this.#f(c),this.#f(u),this.#f(d),this.#f(_),this.#d=s,this.#m=r,this.#o=i,this.#_=l,this.#b=c,this.#p=u,this.#c=d,this.#T=_}#f(t){for(let n of Object.values(t?.events))t.on(n,o=>this.emit(n,o))}async start(t={}){let{attempts:n=1}=t;if((0,Se.default)(Number.isInteger(n)&&n>=1,"start() attempts must be an integer of 1 or more"),this.#r&&await this.#r.catch(()=>{}),this.#n)return this.#n;if(this.#t)return this;this.#a=!1,this.#n=this.#N(n);try{return await this.#n}finally{this.#n=null}}async#N(t){let n={cancelled:!1,wait:null};this.#i=n;try{for(let o=1;;o++)try{return await this.#E(o)}catch(a){if(o>=t||n.cancelled||a instanceof Se.AssertionError)throw a;let r=Math.min(2**(o-1),Am);if(o===1&&this.emit(Ea.warning,{message:`start() failed and will try again, up to ${t-1} more times: ${a?.message}`,data:{type:"start_retry",attempts:t,error:a?.message}}),n.wait=F(r*1e3),await n.wait,n.wait=null,n.cancelled)throw a}}finally{this.#i=null}}async#E(t=1){return rt(this.#l.clock)&&((0,Se.default)(typeof this.#s.setSessionStatements=="function","configuration assert: this db adapter does not implement setSessionStatements(), so a TestClock cannot reach every session it opens. Implement it to run the given statements on each new connection (or once, if the adapter has a single session)."),await this.#s.setSessionStatements([gn()])),this.#s._pgbdb&&!this.#s.opened&&await this.#s.open(),await this.#S(),this.#l.migrate?await this.#m.start():await this.#m.check(),rt(this.#l.clock)&&(this.#e=await this.#l.clock.attach({db:this.#s,schema:this.#l.schema,idle:this.#u})),await this.#o.start(),this.#l.useListenNotify&&await this.#c.start(),await this.#d.start(),await this.#p.start(),this.#l.schedule&&await this.#_.start(),this.#l.migrate&&await this.#b.start(),await this.#T.start(t),this.#t=!0,this}async#S(){try{let{rows:t}=await this.#s.executeSql("SELECT version()"),n=t?.[0]?.version||"";/yugabyte|-yb-/i.test(n)&&(!this.#l.noTablePartitioning||!this.#l.noAdvisoryLocks)&&this.emit(Ea.warning,{message:"YugabyteDB detected. YugabyteDB is not supported. Until the next major, backend: 'yugabytedb' avoids the table partitioning and advisory locks that fail there.",data:{backend:"yugabytedb"}})}catch{}}async stop(t={}){if(this.#i&&(this.#i.cancelled=!0,this.#i.wait?.abort()),this.#n&&await this.#n.catch(()=>{}),this.#r)return this.#r;let{close:n=!0,graceful:o=!0,timeout:a=3e4}=t;if(this.#a&&n&&this.#s._pgbdb&&this.#s.opened){this.#r=this.#A();try{return await this.#r}finally{this.#r=null}}if(!this.#a){a=Math.max(a,1e3),this.#r=this.#h(n,o,a);try{return await this.#r}finally{this.#r=null}}}async#h(t,n,o){let a,r=n?new Promise(c=>{a=setTimeout(c,o)}):Promise.resolve();try{await this.#c.stop(),await this.#o.stop(),await this.#_.stop(),await this.#d.stop(),await this.#p.stop(),await this.#b.stop(r)}finally{clearTimeout(a)}let i=async()=>{await this.#o.failWip(),await this.#o.settleCleanups(),await this.#T.stop();let c=this.#e;this.#e=null;try{c&&await c[Symbol.asyncDispose]()}finally{rt(this.#l.clock)&&await this.#s.setSessionStatements?.([])}t&&await this.#A(),this.#a=!0,this.#t=!1,this.emit(Ea.stopped)};if(!n){await i();return}let s,l=new Promise(c=>{s=setTimeout(c,o)});try{await Promise.race([this.#o.settleCleanups(),l])}finally{clearTimeout(s)}await i()}async#A(){!this.#s._pgbdb||!this.#s.opened||(await this.#s.close(),await F(10))}async send(...t){return await this.#o.send(...t)}async sendAfter(t,n,o,a){return this.#o.sendAfter(t,n,o,a)}sendThrottled(t,n,o,a,r){return this.#o.sendThrottled(t,n,o,a,r)}update(...t){return this.#o.update(...t)}upsert(...t){return this.#o.upsert(...t)}sendDebounced(t,n,o,a,r){return this.#o.sendDebounced(t,n,o,a,r)}insert(t,n,o){return this.#o.insert(t,n,o)}flow(t,n){return this.#o.flow(t,n)}fetch(t,n={}){return this.#o.fetch(t,n)}work(...t){return this.#o.work(...t)}offWork(t,n){return this.#o.offWork(t,n)}notifyWorker(t){return this.#o.notifyWorker(t)}drain(t,n){return this.#o.drain(t,n)}subscribe(t,n){return this.#o.subscribe(t,n)}unsubscribe(t,n){return this.#o.unsubscribe(t,n)}async getSubscriptions(t,n){let o=V("getSubscriptions",n?.limit);return qe("getSubscriptions",n?.after,["event","name"]),this.#o.getSubscriptions(t,o,n?.after)}publish(t,n,o){return this.#o.publish(t,n,o)}cancel(t,n,o){return this.#o.cancel(t,n,o)}resume(t,n,o){return this.#o.resume(t,n,o)}retry(t,n,o){return this.#o.retry(t,n,o)}deleteJob(t,n,o){return this.#o.deleteJob(t,n,o)}redrive(t,n){return this.#o.redrive(t,n)}previewRedrive(t,n){return this.#o.previewRedrive(t,n)}deleteQueuedJobs(t){return this.#o.deleteQueuedJobs(t)}deleteStoredJobs(t){return this.#o.deleteStoredJobs(t)}deleteAllJobs(t){return this.#o.deleteAllJobs(t)}complete(t,n,o,a){return this.#o.complete(t,n,o,a)}fail(t,n,o,a){return this.#o.fail(t,n,o,a)}touch(t,n,o){return this.#o.touch(t,n,o)}getJobById(t,n,o){return this.#o.getJobById(t,n,o)}findJobs(t,n){return this.#o.findJobs(t,n)}createQueue(t,n){return this.#o.createQueue(t,n)}getBlockedKeys(t,n){return this.#o.getBlockedKeys(t,n)}getDependencies(t,n,o){return this.#o.getDependencies(t,n,o)}getDependents(t,n,o){return this.#o.getDependents(t,n,o)}updateQueue(t,n){return this.#o.updateQueue(t,n)}deleteQueue(t){return this.#o.deleteQueue(t)}pauseQueue(t){return this.#o.pauseQueue(t)}resumeQueue(t){return this.#o.resumeQueue(t)}async getQueues(t,n){let o=V("getQueues",n?.limit);return be("getQueues",n?.after),this.#o.getQueues(t,o,n?.after)}getQueue(t){return this.#o.getQueue(t)}getQueueStats(t,n){return this.#o.getQueueStats(t,n)}async getInstances(t){let n=V("getInstances",t?.limit);return be("getInstances",t?.after,!0),this.#T.getInstances(n,t?.after)}isMaintaining(){return this.#d.maintaining}isBamWorking(){return this.#b.working}isResolvingFlow(){return this.#p.working}isCheckingSkew(){return this.#_.checkingSkew}isTimekeeping(){return this.#_.timekeeping}supervise(t,n){return this.#d.supervise(t,n)}getReindexCommands(t){return this.#d.getReindexCommands(t)}async resolveFlow(){await this.#p.resolveNow()}getWipData(t){return this.#o.getWipData(t)}getSpy(t){return this.#o.getSpy(t)}clearSpies(){this.#o.clearSpies()}isInstalled(){return this.#m.isInstalled()}schemaVersion(){return this.#m.schemaVersion()}detectSchemaDrift(){return this.#m.detectDrift({clockOverride:this.#e!==null})}schedule(t,n,o,a){return this.#_.schedule(t,n,o,a)}unschedule(t,n,o){return this.#_.unschedule(t,n,o)}async getSchedules(t,n,o){let a=V("getSchedules",o?.limit);return qe("getSchedules",o?.after,["name","key"]),this.#_.getSchedules(t,n,a,o?.after)}getSchedule(t,n){return this.#_.getSchedule(t,n)}previewSchedule(t,n){return this.#_.previewSchedule(t,n)}async getBamStatus(){let t=El(this.#l.schema),{rows:n}=await this.#s.executeSql(t);return n}async getBamEntries(t){let n=V("getBamEntries",t?.limit),o=t?.after;be("getBamEntries",o,!0);let a=_l(this.#l.schema,o!==void 0),{rows:r}=await this.#s.executeSql(a,o!==void 0?[o,n]:[n]);if(o!==void 0&&r.length===0){let{rows:i}=await this.#s.executeSql(ml(this.#l.schema),[o]);(0,Se.default)(i.length>0,"getBamEntries: after names a row that no longer exists")}return r}async getWarnings(t){let n=V("getWarnings",t?.limit),o=t?.after;be("getWarnings",o,!0),(0,Se.default)(t?.type===void 0||typeof t.type=="string"&&t.type.length>0,"getWarnings: type must be a non-empty string");let a=t?.type??null,r=Ni(this.#l.schema,o!==void 0),{rows:i}=await this.#s.executeSql(r,o!==void 0?[a,n,o]:[a,n]);if(o!==void 0&&i.length===0){let{rows:s}=await this.#s.executeSql(Ti(this.#l.schema),[o]);(0,Se.default)(s.length>0,"getWarnings: after names a row that no longer exists")}return i}getDb(){return this.#s?this.#s:this.#l.db?this.#l.db:new st(this.#l)}};var pd=["runs","deliveries"];var Cm=200,Nd=15,fd=86400,hm={heartbeatSeconds:Nd,expireInSeconds:14*fd,retryLimit:1e9,retentionSeconds:365*fd};async function Lb(e,t,n){let o=new cn({connectionString:e,application_name:"pullwright",max:3,schedule:!1,superviseIntervalSeconds:2,monitorIntervalSeconds:2});o.on("error",n),await o.start();for(let a of pd)await o.createQueue(a,{...hm,policy:"key_strict_fifo"});return{leaseMs:Nd*1e3,async add({queueName:a,id:r,key:i,priority:s,group:l},c){let u={singletonKey:i,priority:s,db:mt(c)};await o.send(a,{id:r},l===void 0?u:{...u,group:{id:l}})},async claim(a,r){let[i]=await o.fetch(a,r?{groupConcurrency:r}:{});if(!i)return;let s={id:i.id,retryCount:i.retryCount};return{id:i.data.id,renew:async()=>(await o.touch(a,s)).affected>0,complete:async()=>{await o.deleteJob(a,s)},release:l=>t.transaction().execute(async c=>{let u={db:mt(c)},{affected:d}=await o.fail(a,s,void 0,u);d===0||l===0||await o.update(a,void 0,{...u,id:i.id,startAfter:Math.ceil(l/1e3)})})}},pause:a=>(0,bd.setTimeout)(Cm,void 0,{signal:a}).catch(()=>{}),close:()=>o.stop({graceful:!1})}}export{Lb as openPostgresQueue};
