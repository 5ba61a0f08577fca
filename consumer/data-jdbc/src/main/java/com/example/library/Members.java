package com.example.library;

import java.util.List;

import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.ListCrudRepository;

interface Members extends ListCrudRepository<Member, MemberId> {

	List<Member> findBySponsor(MemberId sponsor);

	@Query("select id from member where sponsor = :sponsor")
	List<MemberId> sponsoredBy(MemberId sponsor);

}
