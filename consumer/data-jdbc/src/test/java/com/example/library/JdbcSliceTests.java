package com.example.library;

import org.junit.jupiter.api.Test;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.test.context.TestPropertySource;

import static org.assertj.core.api.Assertions.assertThat;

@TestPropertySource(properties = { "firn.node.source=zookeeper", "firn.node.zone=${ZONE}" })
class JdbcSliceTests extends JdbcSlice {

	@Test
	void sliceGeneratesWhateverTheProductionNodeSettings(@Autowired Books books) {
		Book saved = books.save(Book.titled("Ice"));
		assertThat(saved).hasNoNullFieldsOrProperties();
		assertThat(books.findById(saved.id())).contains(saved);
	}

	@Test
	void sliceStoresAndSelectsTypedIds(@Autowired Members members) {
		MemberId sponsor = members.save(new Member(null, null)).id();
		Member friend = members.save(new Member(null, sponsor));
		assertThat(members.findBySponsor(sponsor)).containsExactly(friend);
		assertThat(members.sponsoredBy(sponsor)).containsExactly(friend.id());
	}

}
