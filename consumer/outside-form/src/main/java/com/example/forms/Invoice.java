package com.example.forms;

import dev.firn.id.entity.SnowflakeId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
public class Invoice {

	@Id
	@SnowflakeId
	public OrderId id;

	public CustomerId customer;

}
