package com.example.library;

import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.stereotype.Component;

/** With {@code --enrol}, adds a member and a friend, and prints what the queries find. */
@Component
class Enrolment implements ApplicationRunner {

	private final Members members;

	Enrolment(Members members) {
		this.members = members;
	}

	@Override
	public void run(ApplicationArguments arguments) {
		if (arguments.containsOption("enrol")) {
			MemberId sponsor = this.members.save(new Member(null, null)).id();
			this.members.save(new Member(null, sponsor));
			System.out.println(this.members.sponsoredBy(sponsor) + " " + this.members.findBySponsor(sponsor));
		}
	}

}
