package com.example.shop;

import java.util.List;

import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;

public interface Customers extends JpaRepository<Customer, CustomerId> {

	List<Customer> findByReferrer(CustomerId referrer);

	@Query("select c.id from Customer c where c.referrer = :referrer")
	List<CustomerId> referredBy(CustomerId referrer);

}
