package read

import "testing"

const (
	questionsSample = `{"id": 1, "subject": "Gout?", "body": "My toe\nhurts", "topic": "feet", "user": "ann", "date": "2024-03-25"}
{"id": 2, "body": "Dry mouth", "answer": "Drink."}
`
	postsSample = `id,parent,subject,body,user,date,best,physician
1,,Gout?,My toe hurts,10,25/03/2024,,
2,1,,Rest it,11,01/04/2024,yes,
3,2,,And ice,12,,,TRUE
4,99,,Lost,,,,
`
	medquadSample = `<?xml version="1.0" encoding="UTF-8"?>
<Document><Focus>Gout</Focus><FocusAnnotations><Synonyms><Synonym>Podagra</Synonym></Synonyms></FocusAnnotations>
<QAPairs><QAPair><Question qid="1">What is it?</Question><Answer>Arthritis.</Answer></QAPair>
<QAPair><Question qid="1">Who gets it?</Question><Answer/></QAPair></QAPairs></Document>
`
)

func TestQuestions(t *testing.T) {
	check(t, []statement{
		{name: "JSON Lines", files: files{"q.jsonl": questionsSample}, want: `
			question 1; subject Gout?; body My toe\nhurts; topic feet; by ann; on 2024-03-25
			question 2; body Dry mouth
			answer 2/81031b89dbedb9b9; to 2; body Drink.
			user ann`},
		{name: "one date tells the order of day and month for its column", files: files{"q.csv": "id,question,date\n1,a,01/02/2024\n2,b,12/25/2024\n3,,\n"}, want: `
			question 1; subject a; on 2024-01-02
			question 2; subject b; on 2024-12-25
			skipped 1 rows without a subject or body`},
		{name: "a column that is not read is named", files: files{"q.csv": "id,title,description,mood\n1,Gout?,My toe hurts,\n"}, want: `
			question 1; subject Gout?; body My toe hurts
			skipped 1 unknown columns, which --column can name: "mood"`},
		{name: "different questions under one id are both kept", files: files{"q.csv": "id,body\n1,a\n1,b\n1,b\n"}, want: `
			question 1; body b
			question 1~ef041d783b592b25; body a
			skipped 1 different questions under one id, kept under a longer id
			skipped 1 repeated questions`},
		{name: "HTML entities are decoded once, and what only looks like one is kept", files: files{
			"q.csv": "id,title,body,tags,answer\n1,I don&#39;t&nbsp;have fever,&lt;5 &amp;amp; pain&notes; R&D,Diet &amp; food|Diet & food,It isn&rsquo;t\n",
		}, want: `
			question 1; subject I don't have fever; body <5 &amp; pain&notes; R&D; in Diet & food
			answer 1/a86ea6731ce1db99; to 1; body It isn’t`},
		{name: "MedQuAD ids are by position, and odd element names are read", files: files{
			"1_NIH/01.xml": medquadSample,
			"2_CDC/02.xml": "<doc><doctitle-focus>Flu</doctitle-focus><qaPairs><pair><question>Why?</question></pair></qaPairs></doc>",
			"readme.txt":   "About",
		}, want: `
			question 1_NIH/01#1; subject What is it?; topic Gout; or Podagra
			question 1_NIH/01#2; subject Who gets it?; topic Gout; or Podagra
			question 2_CDC/02#1; subject Why?; topic Flu
			answer 1_NIH/01#1/answer; to 1_NIH/01#1; body Arthritis.
			skipped 1 README and licence files`},
	})
}

func TestForums(t *testing.T) {
	check(t, []statement{
		{name: "the plain layout, with nothing personal kept", files: files{
			"posts.csv":         postsSample,
			"users.tsv":         "id\tjoined\tphysician\temail\tlocation\n10\t2020-01-02\tno\ta@example.org\tLeeds\n13\t\tyes\t\t\n",
			"friendships.csv":   "user,friend\n11,10\n10,11\n10,10\n",
			"memberships.jsonl": `{"user": 10, "community": ["gout", "diet"]}`,
		}, want: `
			question 1; subject Gout?; body My toe hurts; by 10; on 2024-03-25
			answer 2; to 1; body Rest it; by 11; on 2024-04-01; best
			answer 3; to 1; body And ice; by 12
			answer 4; body Lost
			user 10; joined 2020-01-02; in diet gout
			user 11
			user 12; physician
			user 13; physician
			friends 10 11
			skipped 1 answers kept without their question
			skipped 1 friendships of a user with themselves`},
		{name: "gaps, whole numbers and totals as exports write them", files: files{
			"posts.csv": "id,parent,body,user\n1,NULL,a,10.0\n2,1.0,b,NaN\n3,1,c,Nan\nTotal,2,,10\n",
			"users.csv": "id\n10\n",
		}, want: `
			question 1; body a; by 10
			answer 2; to 1; body b
			answer 3; to 1; body c; by Nan
			user 10
			user Nan
			skipped 2 cells such as NA or NULL, read as empty
			skipped 1 rows without a text, user or date`},
		{name: "HTML entities are decoded", files: files{"posts.csv": "id,parent,body\n1,,I don&#x27;t itch\n2,1,&quot;Good&quot;\n"}, want: `
			question 1; body I don't itch
			answer 2; to 1; body "Good"`},
		{name: "a dump's HTML is not decoded a second time", files: files{"Posts.xml": `<posts><row Id="1" PostTypeId="1" Body="&amp;amp;lt;"/></posts>`}, want: `
			question 1; body &lt;
			skipped 1 posts kept without an owner`},
		{name: "replies in a circle have no question", files: files{"posts.csv": "id,parent,body\n1,2,a\n2,1,b\n"}, want: `
			answer 1; body a
			answer 2; body b
			skipped 2 answers kept without their question`},
	})
}
