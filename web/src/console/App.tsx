import { useEffect, useState } from "preact/hooks";
import { Button, Loading, Message, Shell } from "../design";
import type { Account } from "../protocol/console";
import { AccountPage } from "./account/AccountPage";
import { SignIn, Welcome } from "./account/entry";
import { api, SIGNED_OUT } from "./api";
import { navigate, useRoute } from "./router";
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

  if (account && path[0] !== "welcome")
    return <SignedIn account={account} path={path} onLeave={() => setAccount(null)} />;
  function enter(who: Account) {
    setAccount(who);
    if (path[0] === "welcome") navigate(".", true);
  }
  return (
    <Shell title="give-platform console">
      {account === undefined ? (
        <Loading />
      ) : path[0] === "welcome" ? (
        <Welcome onEnter={enter} />
      ) : (
        <SignIn onEnter={enter} />
      )}
    </Shell>
  );
}

function SignedIn({ account, path, onLeave }: { account: Account; path: string[]; onLeave: () => void }) {
  const [area = "studies"] = path;
  const tabs = [
    { href: ".", label: "Studies", current: area === "studies" || area === "new" },
    { href: "account", label: "Account", current: area === "account" },
  ];
  return (
    <>
      <header class="masthead">
        <div class="row">
          <strong>give-platform</strong>
          <Tabs label="Console" tabs={tabs} />
          <Button kind="quiet" onClick={() => api("DELETE", "session").then(onLeave)}>
            Sign out {account.name}
          </Button>
        </div>
      </header>
      <main class="page stack">
        <Page account={account} path={path} />
      </main>
    </>
  );
}

function Page({ account, path }: { account: Account; path: string[] }) {
  const [area = "studies", id, ...rest] = path;
  if (area === "studies")
    return id ? <StudyPage key={id} id={id} path={rest} account={account} /> : <StudyList />;
  if (area === "new") return <NewStudy />;
  if (area === "account") return <AccountPage account={account} />;
  return (
    <Message icon="warning" title="There is no such page" problem>
      <a href=".">Back to the studies</a>
    </Message>
  );
}
