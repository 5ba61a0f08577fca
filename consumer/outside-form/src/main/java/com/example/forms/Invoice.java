package com.example.forms;

import java.util.ArrayList;
import java.util.List;

import dev.firn.id.entity.SnowflakeId;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToMany;

@Entity
public class Invoice {

	@Id
	@SnowflakeId
	public OrderId id;

	public CustomerId customer;

	@ManyToMany(fetch = FetchType.EAGER)
	public List<Payment> payments = new ArrayList<>();

}
