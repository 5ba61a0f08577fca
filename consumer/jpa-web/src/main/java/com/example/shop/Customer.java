package com.example.shop;

import dev.firn.id.entity.SnowflakeId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
public class Customer {

	@Id
	@SnowflakeId
	public CustomerId id;

	public CustomerId referrer;

}
