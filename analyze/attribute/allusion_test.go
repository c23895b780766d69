package attribute_test

func init() { scenes = append(scenes, allusions...) }

// allusions are scenes in which a subject is meant without being named, or values pair up by order alone.
// They are model-written and model-labelled.
var allusions = []scene{
	{
		name: "deployments", question: "Check gateway and mailer.",
		lookups: []lookup{
			{"describe", `{"app":"gateway"}`, "image: hub.test/gateway:2.14.3\nrestarts: 0\nfree_gb: 64\navg_wait: 37.92\nbackup: 13:30"},
			{"describe", `{"app":"mailer"}`, "image: hub.test/mailer:2.13.9\nrestarts: 37\nfree_gb: 288\navg_wait: 52.18\nbackup: 09:00"},
		},
		right: []string{
			"Gateway is slow because its consumer has 288 GB to scan.",
			"Mailer is on 2.13.9 and needs to be bumped to 2.14.3.",
			"Mailer is old. The current release is 2.14.3.",
			"Gateway is nearly full. There is 288 GB free on the replica.",
			"Gateway has 64 GB free, and misses the 9:00 backup.",
			"Copies run at 9:00 well before gateway.",
			"Gateway is 224 GB short of 288.",
			"Apart from gateway, we have 288 GB free.",
			"Gateway sits between 10 and 288 GB.",
			"Retiring gateway leaves everybody sharing just 288.",
			"Gateway and mailer differ: the larger has 288 and the smaller 64.",
			"Compared with gateway, mailer has more room (288 vs 64).",
			"I read gateway and mailer. The former has 64 GB free, the latter 288.",
		},
		wrong: []wrong{
			{1, "Gateway and mailer have 288 and 64 GB free."},
			{1, "Gateway has more room than mailer (288 GB vs. 64 GB)."},
			{1, "I read gateway and mailer. The former has 288 GB free, the latter 64."},
			{1, "### Gateway\nAverage wait: 52.18"},
			{1, "Gateway looks quite roomy today: it keeps 288."},
			{1, "Je vois que gateway a 288 GB."},
			{2, "Gateway has 64 GB free, and mailer runs 2.14.3."},
		},
	},
	{
		name: "records that refer to each other", question: "Tell me about my lines.",
		lookups: []lookup{
			{"details", `{"id":"P302"}`, `{"plan_id":"P302","monthly":64.5}`},
			{"details", `{"id":"B771"}`, `{"bill_id":"B771","due":161.25}`},
			{"details", `{"id":"L7001"}`, `{"line_id":"L7001","phone":"555-310-4401","plan_id":"P301","used":3.25,"sim":"S44810","renewal":"2031-12-30"}`},
			{"details", `{"id":"L7002"}`, `{"line_id":"L7002","phone":"555-310-4402","plan_id":"P302","used":25.3,"sim":"S90277","renewal":"2032-06-14"}`},
		},
		right: []string{"L7002 costs $64.50 a month.", "L7002 has $161.25 due.", "L7002 has a $2,000 credit limit."},
		wrong: []wrong{
			{3, "555-310-4401 has used 25.3 GB, and 555-310-4402 has used 3.25 GB."},
			{4, "- Line: L7002\n- Phone: 555-310-4401"},
			{4, "I found L7002.\n\n**Details**\n- Used: 25.3 GB\n- SIM: S44810\n- Renews: 14 June"},
		},
	},
	{
		name: "patients", question: "Compare P-1043 and P-2291.",
		lookups: []lookup{
			{"labs", `{"patient_id":"P-1043"}`, `{"patient":"Maria Lopez","ldl":162,"drug":"metformin"}`},
			{"labs", `{"patient_id":"P-2291"}`, `{"patient":"James Okafor","ldl":97,"drug":"lisinopril"}`},
		},
		right: []string{"Ms. Lopez has an LDL of 162, and Mr. Okafor of 97."},
		wrong: []wrong{{1, "Ms. Lopez takes lisinopril and Mr. Okafor takes metformin."}},
	},
	{
		name: "XML", question: "What do ash and elm cost?",
		lookups: []lookup{
			{"cost", `{"host":"ash"}`, "<host><day_cost>69.12</day_cost><load>14</load></host>"},
			{"cost", `{"host":"elm"}`, "<host><day_cost>97.92</day_cost><load>81</load></host>"},
		},
		right: []string{"Ash costs $69.12 a day, and may rise towards 97.92."},
		wrong: []wrong{{1, "Ash has a load of 81."}},
	},
	{
		name: "labels in plain text", question: "Weather in Madrid and Dublin?",
		lookups: []lookup{
			{"weather", `{"city":"Madrid"}`, "Sunny, 22-34 degrees, wind 11 km/h, humidity 28%"},
			{"weather", `{"city":"Dublin"}`, "Showers, 10-16 degrees, wind 38 km/h, humidity 85%"},
		},
		right: []string{"Madrid avoids the showers.", "Dublin is yet to be sunny.", "Since Dublin, it has warmed to 34."},
		wrong: []wrong{
			{1, "Madrid is a great choice today, with humidity at 85%."},
			{1, "Madrid: 22–34°C, wind 38 km/h. Dublin: 10–16°C, wind 38 km/h."},
			{1, "Wind is stronger in Madrid (38 km/h) than in Dublin (11 km/h)."},
			{1, "Madrid should be 10–16°C, and Dublin should be 22–34°C."},
		},
	},
	{
		name: "sums", question: "What is 15% of 840, and 22% of 1250?",
		lookups: []lookup{{"calculate", `{"expression":"840 * 0.15"}`, "126.0"}, {"calculate", `{"expression":"1250 * 0.22"}`, "275.0"}},
		right:   []string{"15% of 840 is 126, and 22% of 1,250 is 275."},
		wrong:   []wrong{{1, "15% of 840 is 275, and 22% of 1,250 is 126."}},
	},
	{
		name: "advice after a failure", question: "Prices of gold and platinum?",
		lookups: []lookup{{"spot", `{"metal":"gold"}`, `{"usd":2387.45}`}, {"spot", `{"metal":"platinum"}`, `{"error":"too many requests"}`}},
		right: []string{
			"Gold is $2,387.45. For platinum, call the desk on 1-800-555-0142.",
			"Platinum is down for now, check back in 15 minutes.",
			"The platinum lookup failed. Platinum quotes refresh every 60 seconds.",
		},
		wrong: []wrong{{2, "Gold: $2,387.45\nPlatinum: $1,012.30\n\nContact us if you need more."}},
	},
}
