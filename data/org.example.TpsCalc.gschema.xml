<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.example.TpsCalc" path="/org/example/TpsCalc/">
    <key name="window-width" type="i">
      <default>1320</default>
      <summary>Window width</summary>
    </key>
    <key name="window-height" type="i">
      <default>820</default>
      <summary>Window height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximised</summary>
    </key>
    <key name="view" type="s">
      <default>'cards'</default>
      <summary>The view that is showing</summary>
    </key>
    <key name="model" type="s">
      <default>'qwen3.5-9b'</default>
      <summary>The id of the chosen model</summary>
    </key>
    <key name="scenario" type="a{ss}">
      <default>{}</default>
      <summary>Scenario settings that differ from the defaults, as the command line spells them</summary>
    </key>
    <key name="cards-sort" type="s">
      <default>'decode_tps:desc'</default>
      <summary>The order of the table of cards</summary>
    </key>
    <key name="cards-filters" type="(ssddubb)">
      <default>('', '', 0, 0, 1, false, false)</default>
      <summary>The filters of the table of cards</summary>
      <description>Vendor, segment, least and most memory in GiB, cards of each, and whether to show unfit and impractical cards.</description>
    </key>
    <key name="models-upgrade" type="s">
      <default>''</default>
      <summary>The id of the build that the list of models sets beside the user’s own</summary>
    </key>
    <key name="models-filters" type="(sddisb)">
      <default>('', 0, 0, 0, '', false)</default>
      <summary>The filters of the list of models</summary>
      <description>Task, fewest and most parameters, first year, organisation, and whether to show only models that run.</description>
    </key>
    <key name="own-build" type="s">
      <default>''</default>
      <summary>The id of the build that the user has</summary>
    </key>
    <key name="compared" type="as">
      <default>[]</default>
      <summary>The ids of the builds being compared</summary>
    </key>
    <key name="compare-settings" type="a{sa{ss}}">
      <default>{}</default>
      <summary>By a compared build’s id, the settings in which it differs from the scenario</summary>
    </key>
    <key name="compare-baseline" type="s">
      <default>''</default>
      <summary>The id of the build that differences are taken from</summary>
    </key>
    <key name="compare-same-quant" type="b">
      <default>false</default>
      <summary>Whether compared builds are held to one quantisation</summary>
    </key>
    <key name="tariff" type="(ss)">
      <default>('', '')</default>
      <summary>What a kilowatt-hour costs, and in which currency</summary>
    </key>
    <key name="cost-tokens-a-day" type="d">
      <range min="1" max="1e13"/>
      <default>10000000</default>
      <summary>The load that costs are worked out for</summary>
    </key>
    <key name="cost-input-share" type="d">
      <range min="0" max="1"/>
      <default>0.75</default>
      <summary>The share of that load that is prompts</summary>
    </key>
    <key name="cost-busy-hours" type="d">
      <range min="1" max="24"/>
      <default>24</default>
      <summary>The hours of a day that it falls in</summary>
    </key>
    <key name="shortlist" type="s">
      <default>''</default>
      <summary>The name of the shortlist that builds are added to</summary>
    </key>
    <key name="cards-chart" type="b">
      <default>false</default>
      <summary>Whether the Cards view shows speed against price in place of its table</summary>
    </key>
    <key name="advice-task" type="s">
      <default>'chat'</default>
      <summary>The purpose that advice is for</summary>
    </key>
    <key name="advice-model" type="s">
      <default>''</default>
      <summary>The id of the one model that advice is held to</summary>
    </key>
    <key name="advice-budget" type="s">
      <default>''</default>
      <summary>The budget for advice, as typed</summary>
    </key>
    <key name="advice-currency" type="s">
      <default>''</default>
      <summary>The currency of that budget</summary>
    </key>
    <key name="advice-runtime" type="s">
      <default>''</default>
      <summary>The runtime that advice is held to</summary>
    </key>
    <key name="advice-vendor" type="u">
      <default>0</default>
      <summary>The vendor that advice is held to, as its place in the list</summary>
    </key>
    <key name="advice-users" type="d">
      <default>1</default>
      <summary>How many people advice is for at once</summary>
    </key>
    <key name="advice-used" type="b">
      <default>true</default>
      <summary>Whether advice may name second-hand parts</summary>
    </key>
    <key name="advice-legacy" type="b">
      <default>false</default>
      <summary>Whether advice may name legacy cards</summary>
    </key>
    <key name="advice-quoted-only" type="b">
      <default>false</default>
      <summary>Whether advice goes by the user’s own prices alone</summary>
    </key>
    <key name="advice-edits" type="a{sd}">
      <default>{}</default>
      <summary>The targets of the purpose that the user has changed</summary>
    </key>
    <key name="plan-speed" type="d">
      <default>15</default>
      <summary>The tokens a second that the planner asks for each user</summary>
    </key>
    <key name="plan-budget" type="s">
      <default>''</default>
      <summary>The planner’s budget, as typed</summary>
    </key>
    <key name="plan-currency" type="s">
      <default>''</default>
      <summary>The currency of that budget</summary>
    </key>
    <key name="plan-power" type="s">
      <default>''</default>
      <summary>The planner’s power limit in watts, as typed</summary>
    </key>
    <key name="plan-cards" type="d">
      <default>8</default>
      <summary>The most cards in a planned build</summary>
    </key>
    <key name="plan-quoted-only" type="b">
      <default>false</default>
      <summary>Whether the planner leaves out launch prices</summary>
    </key>
    <key name="plan-legacy" type="b">
      <default>true</default>
      <summary>Whether the planner tries legacy cards</summary>
    </key>
  </schema>
</schemalist>
