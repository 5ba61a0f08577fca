package com.example.shop;

import org.junit.jupiter.api.Test;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.test.context.TestPropertySource;

import static org.assertj.core.api.Assertions.assertThat;

@TestPropertySource(properties = { "firn.node.source=redis", "firn.node.number=${NODE_NUMBER}" })
class JpaSliceTests extends JpaSlice {

	@Test
	void sliceGeneratesWhateverTheProductionNodeSettings(@Autowired Orders orders) {
		assertThat(orders.saveAndFlush(new Order())).hasNoNullFieldsOrPropertiesExcept("customerId", "cents");
	}

	@Test
	void sliceStoresAndSelectsTypedIds(@Autowired Customers customers) {
		Customer friend = new Customer();
		friend.referrer = customers.save(new Customer()).id;
		customers.save(friend);
		assertThat(customers.referredBy(friend.referrer)).containsExactly(friend.id);
	}

}
