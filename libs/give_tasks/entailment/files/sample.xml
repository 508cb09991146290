<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented for this project, and model-labelled. They show the format, and are too few to rank systems. -->
<entailment-corpus>
	<pair id="1" entailment="YES" task="IE" length="short">
		<t>The harbour board, which owns the Eastmere ferry, raised fares in March after a winter of storms.</t>
		<h>The harbour board owns the Eastmere ferry.</h>
	</pair>
	<pair id="2" entailment="NO" task="IE" length="short">
		<t>The Tollgate bridge was opened in 1924, three years after work on it began.</t>
		<h>The Tollgate bridge was opened in 1931.</h>
	</pair>
	<pair id="3" entailment="UNKNOWN" task="IE" length="short">
		<t>A bakery in Norwold has started to deliver bread by bicycle to the villages along the canal.</t>
		<h>The bakery was founded by two sisters.</h>
	</pair>
	<pair id="4" entailment="YES" task="IE" length="short">
		<t>Brightwater Mills bought its smaller rival, Fenn Paper, last autumn.</t>
		<h>Fenn Paper was sold to Brightwater Mills.</h>
	</pair>
	<pair id="5" entailment="NO" task="IE" length="short">
		<t>Brightwater Mills offered to buy the quarry, but the owners turned the offer down and still hold it.</t>
		<h>The quarry belongs to Brightwater Mills.</h>
	</pair>
	<pair id="6" entailment="UNKNOWN" task="IE" length="short">
		<t>The director of the city museum gave a lecture at the university on Tuesday.</t>
		<h>The director of the city museum works at the university.</h>
	</pair>
	<pair id="7" entailment="YES" task="IR" length="short">
		<t>Heavy rain flooded the lower town on Sunday, and forty families spent the night in the school hall.</t>
		<h>Rain flooded the lower town.</h>
	</pair>
	<pair id="8" entailment="NO" task="IR" length="short">
		<t>Tests by the water company showed that the reservoir is not polluted.</t>
		<h>The reservoir is polluted.</h>
	</pair>
	<pair id="9" entailment="UNKNOWN" task="IR" length="short">
		<t>Some growers believe that the new fertiliser harms bees, and a trial will begin next spring.</t>
		<h>The new fertiliser harms bees.</h>
	</pair>
	<pair id="10" entailment="YES" task="IR" length="short">
		<t>Otters, which vanished from the river forty years ago, have been filmed raising cubs below the weir.</t>
		<h>Otters have returned to the river.</h>
	</pair>
	<pair id="11" entailment="UNKNOWN" task="IR" length="short">
		<t>The island's first wind turbine began to turn in June.</t>
		<h>Electricity prices have fallen for households.</h>
	</pair>
	<pair id="12" entailment="YES" task="IR" length="long">
		<t>For most of the last century the valley lived on coal. When the final pit closed, a third of its people moved away, and the railway that had carried the coal to the coast was left to rust. Volunteers have now relaid six miles of the track, and steam trains carry tourists along it every weekend in summer.</t>
		<h>Steam trains carry tourists in the valley.</h>
	</pair>
	<pair id="13" entailment="YES" task="QA" length="short">
		<t>At 412 metres, Crow Fell is the highest hill on the island.</t>
		<h>The highest hill on the island is Crow Fell.</h>
	</pair>
	<pair id="14" entailment="NO" task="QA" length="short">
		<t>The choir, which has exactly 36 members, rehearses in the old corn exchange.</t>
		<h>The choir has 50 members.</h>
	</pair>
	<pair id="15" entailment="UNKNOWN" task="QA" length="short">
		<t>The lighthouse at Skerry Point was painted red and white in 1902.</t>
		<h>The lighthouse at Skerry Point was built in 1902.</h>
	</pair>
	<pair id="16" entailment="YES" task="QA" length="short">
		<t>The library lends books for three weeks and charges nothing for doing so.</t>
		<h>Borrowing books from the library is free.</h>
	</pair>
	<pair id="17" entailment="NO" task="QA" length="short">
		<t>The observatory is open to visitors on every night of the week except Monday.</t>
		<h>The observatory is open to visitors on Monday night.</h>
	</pair>
	<pair id="18" entailment="UNKNOWN" task="QA" length="long">
		<t>The first boat race on the lake was rowed between two crews of quarry workers, for a bet. It became a yearly event, moved from spring to late summer so that the harvest workers could watch, and now draws clubs from the whole county. The course runs from the boathouse to the island and back.</t>
		<h>The trophy for the boat race is made of silver.</h>
	</pair>
	<pair id="19" entailment="YES" task="SUM" length="short">
		<t>After a debate that lasted five hours, the council approved the plan for a new swimming pool.</t>
		<h>The council approved a plan for a swimming pool.</h>
	</pair>
	<pair id="20" entailment="NO" task="SUM" length="short">
		<t>The night train left the rails near the tunnel, but everybody on board escaped unhurt.</t>
		<h>Several passengers on the night train were injured.</h>
	</pair>
	<pair id="21" entailment="UNKNOWN" task="SUM" length="short">
		<t>The orchard's owners expect a large crop of pears if the weather stays mild.</t>
		<h>Late frost destroyed the cherry blossom.</h>
	</pair>
	<pair id="22" entailment="YES" task="SUM" length="short">
		<t>The theatre managed to repay its loan a year early, thanks to a sold-out season.</t>
		<h>The theatre repaid its loan.</h>
	</pair>
	<pair id="23" entailment="YES" task="SUM" length="short">
		<t>Nobody was in the warehouse when the fire broke out shortly after midnight.</t>
		<h>A fire broke out in the warehouse.</h>
	</pair>
	<pair id="24" entailment="UNKNOWN" task="SUM" length="long">
		<t>The hospital has opened a ward for children, paid for by ten years of fêtes, raffles and sponsored walks. It has twenty beds, a classroom and a roof garden, and parents can sleep beside their children. Until now, families had to travel for two hours to the nearest such ward.</t>
		<h>The hospital plans to hire more surgeons.</h>
	</pair>
</entailment-corpus>
