package com.example.shop;

import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ReferralController {

	private final Customers customers;

	ReferralController(Customers customers) {
		this.customers = customers;
	}

	/** Adds a customer and a friend, and tells whether both queries find the friend. */
	@PostMapping("/referrals")
	boolean create() {
		Customer friend = new Customer();
		friend.referrer = this.customers.save(new Customer()).id;
		this.customers.save(friend);
		return this.customers.referredBy(friend.referrer).contains(friend.id)
				&& this.customers.findByReferrer(friend.referrer).get(0).id.equals(friend.id);
	}

}
