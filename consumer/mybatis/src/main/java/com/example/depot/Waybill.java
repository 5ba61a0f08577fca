package com.example.depot;

import dev.firn.id.entity.DocumentNumber;

public class Waybill {

	@DocumentNumber(value = "waybills", scope = "depot")
	String number;

	String depot;

}
