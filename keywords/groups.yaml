# The groups in the order that tables show them, with their English names.
政治认同: Political identity
家国情怀: Family and country
文化素养: Culture
法治意识: Law and justice
道德修养: Moral character
人生态度: Attitude to life
科学精神: Scientific spirit
职业素养: Professional conduct
