<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <siteinfo>
    <sitename>Invented sample, written by a language model. Not medical advice.</sitename>
    <dbname>samplewiki</dbname>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="14" case="first-letter">Category</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Xerostomia</title><ns>0</ns><id>1</id>
    <revision><id>1001</id><text xml:space="preserve">'''Xerostomia''', also known as '''dry mouth''' or '''cotton mouth''', is what a person feels when the [[salivary gland]]s fall behind. Medicines are a frequent cause.

[[Category:Symptoms]]</text></revision>
  </page>
  <page>
    <title>Myocardial infarction</title><ns>0</ns><id>2</id>
    <revision><id>1002</id><text xml:space="preserve">{{Infobox medical condition
| name = Myocardial infarction
| synonyms = Heart attack, coronary thrombosis
| field = [[Cardiology]]
}}
A '''myocardial infarction''' ('''MI'''), commonly known as a '''heart attack''', leaves part of the [[heart]] starved of blood. It often announces itself with [[chest pain]].

[[Category:Diseases]]</text></revision>
  </page>
  <page>
    <title>Tinnitus</title><ns>0</ns><id>3</id>
    <revision><id>1003</id><text xml:space="preserve">'''Tinnitus''', commonly called '''ringing in the ears''', is a sound that only its hearer can hear. Quiet rooms make it stand out.

[[Category:Symptoms]]</text></revision>
  </page>
  <page>
    <title>Diarrhea</title><ns>0</ns><id>4</id>
    <revision><id>1004</id><text xml:space="preserve">'''Diarrhea''', also spelled '''diarrhoea''' and informally known as '''the runs''', sends a person to the toilet often and in a hurry. Its chief danger is [[dehydration]].

[[Category:Symptoms]]</text></revision>
  </page>
  <page>
    <title>Paresthesia</title><ns>0</ns><id>5</id>
    <revision><id>1005</id><text xml:space="preserve">'''Paresthesia''', commonly known as '''pins and needles''', is the prickle of a [[nerve]] that has been pressed or harmed.

[[Category:Symptoms]]</text></revision>
  </page>
  <page>
    <title>Hemorrhoids</title><ns>0</ns><id>6</id>
    <revision><id>1006</id><text xml:space="preserve">'''Hemorrhoids''', also called '''piles''', are cushions of blood vessels that have swollen enough to itch or bleed.

[[Category:Diseases]]</text></revision>
  </page>
  <page>
    <title>Gastroenteritis</title><ns>0</ns><id>7</id>
    <revision><id>1007</id><text xml:space="preserve">{{Infobox medical condition
| name = Gastroenteritis
| synonyms = Stomach bug, tummy bug, stomach flu
}}
'''Gastroenteritis''' is a short illness of the gut that tends to pass through a whole household. It has nothing to do with [[influenza]].

[[Category:Infections]]</text></revision>
  </page>
  <page>
    <title>Muscle cramp</title><ns>0</ns><id>8</id>
    <revision><id>1008</id><text xml:space="preserve">A '''muscle cramp''', colloquially called a '''charley horse''', knots a muscle for seconds or minutes, often in the night.

[[Category:Symptoms]]</text></revision>
  </page>
  <page>
    <title>Acne</title><ns>0</ns><id>9</id>
    <revision><id>1009</id><text xml:space="preserve">'''Acne''', also known as '''acne vulgaris''' and colloquially as '''zits''', troubles most teenagers and some adults.

[[Category:Skin conditions]]</text></revision>
  </page>
  <page>
    <title>Insomnia</title><ns>0</ns><id>10</id>
    <revision><id>1010</id><text xml:space="preserve">'''Insomnia''', commonly known as '''trouble sleeping''', is diagnosed when bad nights begin to spoil the days.

[[Category:Symptoms]]</text></revision>
  </page>
  <page>
    <title>Syncope</title><ns>0</ns><id>11</id>
    <revision><id>1011</id><text xml:space="preserve">'''Syncope''', commonly known as '''fainting''' or '''passing out''', ends by itself soon after the person is lying flat.

[[Category:Symptoms]]</text></revision>
  </page>
  <page>
    <title>Epistaxis</title><ns>0</ns><id>12</id>
    <revision><id>1012</id><text xml:space="preserve">A '''nosebleed''', known medically as '''epistaxis''', usually starts just inside the nostril, where the vessels lie close to the air.

[[Category:Symptoms]]</text></revision>
  </page>
  <page>
    <title>Hypertension</title><ns>0</ns><id>13</id>
    <revision><id>1013</id><text xml:space="preserve">'''Hypertension''' ('''HTN'''), also known as '''high blood pressure''', is seldom felt and so is mostly found by measuring.&lt;ref&gt;An invented reference.&lt;/ref&gt;

[[Category:Diseases]]</text></revision>
  </page>
  <page>
    <title>Rhinorrhea</title><ns>0</ns><id>14</id>
    <revision><id>1014</id><text xml:space="preserve">'''Rhinorrhea''' or '''rhinorrhoea''', commonly known as a '''runny nose''', comes with colds, pollen and frosty air.

[[Category:Symptoms]]</text></revision>
  </page>
  <page>
    <title>Pruritus</title><ns>0</ns><id>15</id>
    <revision><id>1015</id><text xml:space="preserve">'''Pruritus''' (also known as '''itching''') is relieved by scratching for a moment and worsened by it for an hour.

[[Category:Symptoms]]</text></revision>
  </page>
  <page>
    <title>Urticaria</title><ns>0</ns><id>16</id>
    <revision><id>1016</id><text xml:space="preserve">'''Urticaria''', commonly called '''hives''' or '''nettle rash''', raises welts that wander over the skin from hour to hour.

[[Category:Skin conditions]]</text></revision>
  </page>
  <page>
    <title>Herpes zoster</title><ns>0</ns><id>17</id>
    <revision><id>1017</id><text xml:space="preserve">'''Shingles''', also known as '''herpes zoster''', keeps to a strip on one side of the body. Its virus first causes [[chickenpox]], also called varicella.

[[Category:Infections]]</text></revision>
  </page>
  <page>
    <title>Herpes labialis</title><ns>0</ns><id>18</id>
    <revision><id>1018</id><text xml:space="preserve">'''Herpes labialis''', commonly known as '''cold sores''' or '''fever blisters''', tingles for a day before anything shows on the lip.

[[Category:Infections]]</text></revision>
  </page>
  <page>
    <title>Infectious mononucleosis</title><ns>0</ns><id>19</id>
    <revision><id>1019</id><text xml:space="preserve">'''Infectious mononucleosis''', also known as '''glandular fever''' or '''mono''', can keep a student tired for a whole term.

[[Category:Infections]]</text></revision>
  </page>
  <page>
    <title>Osteoarthritis</title><ns>0</ns><id>20</id>
    <revision><id>1020</id><text xml:space="preserve">'''Osteoarthritis''' ('''OA'''), sometimes called '''wear-and-tear arthritis''', is most often met in knees, hips and thumbs.

[[Category:Diseases]]</text></revision>
  </page>
  <page>
    <title>Gout</title><ns>0</ns><id>21</id>
    <revision><id>1021</id><text xml:space="preserve">'''Gout''' is a form of [[arthritis]] that likes to begin at night in the big toe. One of its causes is [[hyperuricemia]], also called high uric acid.

[[Category:Diseases]]</text></revision>
  </page>
  <page>
    <title>Eczema</title><ns>0</ns><id>22</id>
    <revision><id>1022</id><text xml:space="preserve">'''Eczema''', also known as '''dermatitis''', itches first and shows afterwards. It often runs in families with [[asthma]].

[[Category:Skin conditions]]</text></revision>
  </page>
  <page>
    <title>Migraine</title><ns>0</ns><id>23</id>
    <revision><id>1023</id><text xml:space="preserve">'''Migraine''', formerly known as '''hemicrania''' and popularly called '''sick headache''', can send a person to a dark room for a day.

[[Category:Diseases]]</text></revision>
  </page>
  <page>
    <title>Gastroesophageal reflux disease</title><ns>0</ns><id>24</id>
    <revision><id>1024</id><text xml:space="preserve">'''Gastroesophageal reflux disease''' ('''GERD''') or '''gastro-oesophageal reflux disease''' is at its worst after late meals.

[[Category:Diseases]]</text></revision>
  </page>
  <page>
    <title>Irritable bowel syndrome</title><ns>0</ns><id>25</id>
    <revision><id>1025</id><text xml:space="preserve">'''Irritable bowel syndrome''' ('''IBS'''), previously called '''spastic colon''', upsets the working of the bowel and leaves no mark on it.

[[Category:Diseases]]</text></revision>
  </page>
  <page>
    <title>Vomiting</title><ns>0</ns><id>26</id>
    <revision><id>1026</id><text xml:space="preserve">'''Vomiting''', known medically as '''emesis''' and informally as '''throwing up''' or '''puking''', is the stomach's quickest way to be rid of something.

[[Category:Symptoms]]</text></revision>
  </page>
  <page>
    <title>Bruxism</title><ns>0</ns><id>27</id>
    <revision><id>1027</id><text xml:space="preserve">'''Bruxism''', commonly known as '''teeth grinding''', is often noticed first by a dentist or a bedfellow.

[[Category:Diseases]]</text></revision>
  </page>
  <page>
    <title>Hordeolum</title><ns>0</ns><id>28</id>
    <revision><id>1028</id><text xml:space="preserve">A '''hordeolum''', commonly called a '''stye''', is a tender lump at the root of an eyelash.

[[Category:Infections]]</text></revision>
  </page>
  <page>
    <title>Adhesive capsulitis</title><ns>0</ns><id>29</id>
    <revision><id>1029</id><text xml:space="preserve">'''Adhesive capsulitis''', also known as '''frozen shoulder''', stiffens over months and loosens over more months.

[[Category:Diseases]]</text></revision>
  </page>
  <page>
    <title>Lateral epicondylitis</title><ns>0</ns><id>30</id>
    <revision><id>1030</id><text xml:space="preserve">'''Lateral epicondylitis''', commonly known as '''tennis elbow''', makes it hurt to lift a kettle. Few who have it play [[tennis]].

[[Category:Diseases]]</text></revision>
  </page>
  <page>
    <title>Pertussis</title><ns>0</ns><id>31</id>
    <revision><id>1031</id><text xml:space="preserve">'''Pertussis''', also known as '''whooping cough''', brings fits of coughing that go on for weeks.

[[Category:Infections]]</text></revision>
  </page>
  <page>
    <title>Onychocryptosis</title><ns>0</ns><id>32</id>
    <revision><id>1032</id><text xml:space="preserve">An '''ingrown toenail''', known medically as '''onychocryptosis''', digs into the skin beside it.

[[Category:Skin conditions]]</text></revision>
  </page>
  <page>
    <title>Singultus</title><ns>0</ns><id>33</id>
    <revision><id>1033</id><text xml:space="preserve">'''Singultus''', better known as '''hiccups''', is a twitch of the breathing muscle cut short by the voice box.

[[Category:Symptoms]]</text></revision>
  </page>
  <page>
    <title>Myopia</title><ns>0</ns><id>34</id>
    <revision><id>1034</id><text xml:space="preserve">'''Myopia''', also known as '''nearsightedness''' or '''short sight''', leaves the page clear and the street sign blurred.

[[Category:Diseases]]</text></revision>
  </page>
  <page>
    <title>Otitis externa</title><ns>0</ns><id>35</id>
    <revision><id>1035</id><text xml:space="preserve">'''Otitis externa''', also called '''swimmer's ear''', makes the ear hurt when it is tugged.

[[Category:Infections]]</text></revision>
  </page>
  <page>
    <title>Acetaminophen</title><ns>0</ns><id>36</id>
    <revision><id>1036</id><text xml:space="preserve">'''Acetaminophen''', also known as '''paracetamol''', hides in many cold remedies, so it is easy to take twice by mistake.

[[Category:Drugs]]</text></revision>
  </page>
  <page>
    <title>Anticoagulant</title><ns>0</ns><id>37</id>
    <revision><id>1037</id><text xml:space="preserve">An '''anticoagulant''', commonly known as a '''blood thinner''', leaves blood as thick as before but slower to clot.

[[Category:Drugs]]</text></revision>
  </page>
  <page>
    <title>Scapula</title><ns>0</ns><id>38</id>
    <revision><id>1038</id><text xml:space="preserve">The '''scapula''', also known as the '''shoulder blade''', slides over the back of the ribs as the arm is raised.

[[Category:Anatomy]]</text></revision>
  </page>
  <page>
    <title>Larynx</title><ns>0</ns><id>39</id>
    <revision><id>1039</id><text xml:space="preserve">The '''larynx''', commonly called the '''voice box''', guards the top of the [[trachea]] and turns breath into sound.

[[Category:Anatomy]]</text></revision>
  </page>
  <page>
    <title>Vaccination</title><ns>0</ns><id>40</id>
    <revision><id>1040</id><text xml:space="preserve">'''Vaccination''', informally called '''getting a shot''', lets the body rehearse for an infection.

[[Category:Health care]]</text></revision>
  </page>
  <page>
    <title>Bicycle</title><ns>0</ns><id>41</id>
    <revision><id>1041</id><text xml:space="preserve">A '''bicycle''', also called a '''bike''', has two wheels and lies outside the health categories, so its names are not mined.

[[Category:Transport]]</text></revision>
  </page>
  <page>
    <title>Dry mouth</title><ns>0</ns><id>42</id><redirect title="Xerostomia" />
    <revision><id>1042</id><text xml:space="preserve">#REDIRECT [[Xerostomia]]</text></revision>
  </page>
  <page>
    <title>Heart attack</title><ns>0</ns><id>43</id><redirect title="Myocardial infarction" />
    <revision><id>1043</id><text xml:space="preserve">#REDIRECT [[Myocardial infarction]]</text></revision>
  </page>
  <page>
    <title>Ear ringing</title><ns>0</ns><id>44</id><redirect title="Tinnitus" />
    <revision><id>1044</id><text xml:space="preserve">#REDIRECT [[Tinnitus]]</text></revision>
  </page>
  <page>
    <title>Sleeplessness</title><ns>0</ns><id>45</id><redirect title="Insomnia" />
    <revision><id>1045</id><text xml:space="preserve">#REDIRECT [[Insomnia]]</text></revision>
  </page>
  <page>
    <title>Tooth grinding</title><ns>0</ns><id>46</id><redirect title="Bruxism" />
    <revision><id>1046</id><text xml:space="preserve">#REDIRECT [[Bruxism]]</text></revision>
  </page>
  <page>
    <title>Podagra</title><ns>0</ns><id>47</id><redirect title="Gout" />
    <revision><id>1047</id><text xml:space="preserve">#REDIRECT [[Gout]]</text></revision>
  </page>
  <page>
    <title>Category:Health</title><ns>14</ns><id>48</id>
    <revision><id>1048</id><text xml:space="preserve">Being and staying well.</text></revision>
  </page>
  <page>
    <title>Category:Medicine</title><ns>14</ns><id>49</id>
    <revision><id>1049</id><text xml:space="preserve">Illness and its treatment.
[[Category:Health]]</text></revision>
  </page>
  <page>
    <title>Category:Health care</title><ns>14</ns><id>50</id>
    <revision><id>1050</id><text xml:space="preserve">Looking after people.
[[Category:Health]]</text></revision>
  </page>
  <page>
    <title>Category:Symptoms</title><ns>14</ns><id>51</id>
    <revision><id>1051</id><text xml:space="preserve">What patients notice.
[[Category:Medicine]]</text></revision>
  </page>
  <page>
    <title>Category:Diseases</title><ns>14</ns><id>52</id>
    <revision><id>1052</id><text xml:space="preserve">What doctors diagnose.
[[Category:Medicine]]</text></revision>
  </page>
  <page>
    <title>Category:Infections</title><ns>14</ns><id>53</id>
    <revision><id>1053</id><text xml:space="preserve">Diseases caused by germs.
[[Category:Diseases]]</text></revision>
  </page>
  <page>
    <title>Category:Skin conditions</title><ns>14</ns><id>54</id>
    <revision><id>1054</id><text xml:space="preserve">Diseases that show.
[[Category:Diseases]]</text></revision>
  </page>
  <page>
    <title>Category:Drugs</title><ns>14</ns><id>55</id>
    <revision><id>1055</id><text xml:space="preserve">What pharmacies hand out.
[[Category:Medicine]]</text></revision>
  </page>
  <page>
    <title>Category:Anatomy</title><ns>14</ns><id>56</id>
    <revision><id>1056</id><text xml:space="preserve">Parts of the body.
[[Category:Medicine]]</text></revision>
  </page>
  <page>
    <title>Category:Transport</title><ns>14</ns><id>57</id>
    <revision><id>1057</id><text xml:space="preserve">Ways to get about.</text></revision>
  </page>
</mediawiki>
