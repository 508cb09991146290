import { useEffect, useState } from "preact/hooks";
import { Button, Loading, Message, Shell } from "../design";
import type { Account } from "../protocol/console";
import type { TeamRow } from "../protocol/generated/challenge";
import { AccountPage } from "./account/AccountPage";
import { SignIn, Welcome } from "./account/entry";
import { PersonPage } from "./account/PersonPage";
import { api, SIGNED_OUT, useLoad } from "./api";
import { TASK_AREAS } from "./areas";
import { ChallengePage } from "./challenges/ChallengePage";
import { Join } from "./challenges/Join";
import { ChallengeList, TeamList } from "./challenges/Lists";
import { NewChallenge } from "./challenges/RulesForm";
import { TeamPage } from "./challenges/TeamPage";
import { navigate, useRoute } from "./router";
import { RunList } from "./runs/RunList";
import { RunPage } from "./runs/RunPage";
import { NewStudy } from "./studies/NewStudy";
import { StudyList } from "./studies/StudyList";
import { StudyPage } from "./studies/StudyPage";
import { Tabs } from "./ui";

export function App() {
  const path = useRoute();
  const [account, setAccount] = useState<Account | null>();
  useEffect(() => {
    const forget = () => setAccount(null);
    api<Account>("GET", "session").then(setAccount, forget);
    addEventListener(SIGNED_OUT, forget);
    return () => removeEventListener(SIGNED_OUT, forget);
  }, []);

  if (account && path[0] !== "welcome" && path[0] !== "join")
    return <SignedIn account={account} path={path} onLeave={() => setAccount(null)} />;
  function enter(who: Account) {
    setAccount(who);
    if (path[0] === "welcome") navigate(".", true);
    if (path[0] === "join") navigate("teams", true);
  }
  return (
    <Shell title="give-platform console">
      {account === undefined ? (
        <Loading />
      ) : path[0] === "welcome" ? (
        <Welcome onEnter={enter} />
      ) : path[0] === "join" ? (
        <Join account={account} onEnter={enter} />
      ) : (
        <SignIn onEnter={enter} />
      )}
    </Shell>
  );
}

function SignedIn({ account, path, onLeave }: { account: Account; path: string[]; onLeave: () => void }) {
  const [area = account.researcher ? "studies" : "teams", ...rest] = path;
  const teams = useLoad<TeamRow[]>("teams").data ?? [];
  const inTeams =
    area === "teams" && (!account.researcher || !rest[0] || teams.some(({ id }) => id === rest[0]));
  const hosting = area === "challenges" || area === "new-challenge" || (area === "teams" && !inTeams);
  const research = [
    { href: ".", label: "Studies", current: area === "studies" || area === "new" },
    ...TASK_AREAS.map(({ path: href, label }) => ({ href, label, current: area === href })),
    { href: "challenges", label: "Challenges", current: hosting },
    ...(account.admin ? [{ href: "runs", label: "Task runs", current: area === "runs" }] : []),
  ];
  const team = { href: "teams", label: teams.length > 1 ? "Your teams" : "Your team", current: inTeams };
  const tabs = [
    ...(account.researcher ? research : []),
    ...(teams.length || !account.researcher ? [team] : []),
    { href: "account", label: "Account", current: area === "account" },
  ];
  return (
    <>
      <header class="masthead">
        <div class="row">
          <strong>give-platform</strong>
          <Tabs label="Console" tabs={tabs} />
          <a class="button button-quiet" href="manual/" target="_blank" rel="noopener">
            Manual
          </a>
          <Button kind="quiet" onClick={() => api("DELETE", "session").then(onLeave)}>
            Sign out {account.name}
          </Button>
        </div>
      </header>
      <main class="page stack">
        <Page account={account} path={[area, ...rest]} />
      </main>
    </>
  );
}

function Page({ account, path }: { account: Account; path: string[] }) {
  const [area, id, ...rest] = path;
  if (account.researcher) {
    if (area === "studies")
      return id ? <StudyPage key={id} id={id} path={rest} account={account} /> : <StudyList />;
    if (area === "new") return <NewStudy />;
    if (area === "challenges") return id ? <ChallengePage key={id} id={id} path={rest} /> : <ChallengeList />;
    if (area === "new-challenge") return <NewChallenge />;
    const own = TASK_AREAS.find((each) => each.path === area);
    if (own) return <own.Page path={path.slice(1)} account={account.name} />;
  }
  if (account.admin && area === "runs") return id ? <RunPage key={id} id={id} path={rest} /> : <RunList />;
  if (area === "teams")
    return id ? <TeamPage key={id} id={id} me={account.name} path={rest} /> : <TeamList />;
  if (account.admin && area === "account" && id) return <PersonPage key={id} name={id} me={account.name} />;
  if (area === "account") return <AccountPage account={account} />;
  return (
    <Message icon="warning" title="There is no such page" problem>
      <a href=".">Back to the console</a>
    </Message>
  );
}
